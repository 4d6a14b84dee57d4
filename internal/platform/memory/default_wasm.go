package memory

// Default returns a limit that suits a phone. WebAssembly cannot ask how much memory the device has, and a phone's
// browser ends a page that takes too much, with no error that the page could handle.
func Default() int64 { return 256 << 20 }
