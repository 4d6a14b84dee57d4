package tables

import "github.com/tilestar/tilestar/puzzle"

// textbookPictures are the partitions that the literature uses. Counts of
// textbook searches depend on them, so they never change.
var textbookPictures = map[puzzle.Shape]string{
	{Rows: 4, Cols: 4}: ".AAA/BBCC/BBCC/BBCC",
	{Rows: 5, Cols: 5}: ".AABB/AABBB/AABCC/DDDCC/DDDCC",
}

var tunedDesigns = map[puzzle.Shape][]design{
	{Rows: 4, Cols: 4}: {
		{8, []string{".AAA/AABB/CCBB/CCCB"}},
		{10, []string{".AAA/BBCC/BBCC/BBCC"}},
		{12, []string{".AAA/AAAA/BBBB/BBBB"}},
	},
}
