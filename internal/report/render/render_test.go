package render

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

func sample(t *testing.T) Picture {
	return Picture{
		Start: puzzletest.Board(t, "1 2/0 3"), Goal: puzzletest.Board(t, "1 2/3 0"), Moves: puzzle.Path{puzzle.Right},
		Caption: func(puzzle.Board, puzzle.Move) string { return "<R>" }, TileSize: 48, Columns: 8,
	}
}

func TestAStripHasEachBoardAndItsCaption(t *testing.T) {
	file, _ := sample(t).SVG()
	var svg struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(file, &svg); err != nil || !slices.Equal(svg.Texts, []string{"1", "2", "3", "Start", "1", "2", "3", "1. <R>"}) {
		t.Errorf("the texts are %q (%v)", svg.Texts, err)
	}
}

func TestAnAnimationEndsAtTheGoal(t *testing.T) {
	p := sample(t)
	file, _ := p.GIF()
	movie, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	screen := image.NewRGBA(movie.Image[0].Rect)
	for _, frame := range movie.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Src)
	}
	p.Start, p.Moves = p.Goal, nil
	file, _ = p.PNG()
	still, _ := png.Decode(bytes.NewReader(file))
	for cell, want := range []string{hex(homeTile), hex(homeTile), hex(homeTile), hex(tray)} {
		at := p.cellCorner(cell).Add(image.Pt(5, p.TileSize/2))
		red, _, _, _ := still.At(at.X, at.Y).RGBA()
		if got := screen.RGBAAt(at.X, at.Y); hex(got) != want || uint8(red>>8) != got.R {
			t.Errorf("cell %d ends as %s, want %s", cell, hex(got), want)
		}
	}
}

func TestPicturesPastTheLimitsAreRefused(t *testing.T) {
	long, large := sample(t), sample(t)
	long.Moves, large.TileSize = make(puzzle.Path, MaxMoves+1), 5000
	for _, draw := range []func() ([]byte, error){long.SVG, long.GIF, large.PNG, large.GIF} {
		if _, err := draw(); err == nil {
			t.Error("a picture is not refused")
		}
	}
}

func TestATreeHasAnEdgeToEachNodeButTheStart(t *testing.T) {
	var steps []tilestar.TraceStep
	r, _ := tilestar.Solve(t.Context(), tilestar.Problem{Start: puzzletest.Board(t, "4 1 3/7 2 8/0 6 5")}, tilestar.Options{
		Algorithm: tilestar.AStar, Trace: func(s tilestar.TraceStep) bool { steps = append(steps, s); return true },
	})
	dot := string(DOT(steps, notation.BlankLetters))
	if strings.Count(dot, "->") != int(r.Opened)-1 || strings.Count(dot, hex(lastTile)) != len(r.Moves)+1 {
		t.Errorf("%d nodes and %d moves give\n%s", r.Opened, len(r.Moves), dot)
	}
}
