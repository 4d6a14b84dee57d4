// A release adds wasm_exec.js, from the version of Go that compiled the engine. It defines this class.

export {};

declare global {
  class Go {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }
}
