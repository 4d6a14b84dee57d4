// Package endian stops the build on a big-endian processor. It has nothing to call.
//
// The engine reads packed boards and tables both as bytes and as words, and saves them as they lie in memory.
// With the other order of bytes it would compute wrong moves, and write files that no other machine can use.
package endian
