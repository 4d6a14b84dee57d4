// Package tilestar solves sliding-tile puzzles of any shape, from any start to any goal.
//
// [Solve] answers one board, and a [Solver] keeps its tables between boards.
// The zero [Options] find a solution at once, and shorten it on all cores until it
// is proved shortest or, on a large board, more time has ceased to help. The textbook
// searches, such as [AStar] with [Manhattan], give the same moves and counts on every run.
//
// Boards come from package puzzle, and package notation reads them from text.
// A move names where the blank goes.
//
// The package never prints, and writes to disk only where [Options.CacheDir] or
// [Options.Checkpoint] says so.
package tilestar
