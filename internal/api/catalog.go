package api

import (
	"context"

	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/solve"
)

// A catalog is what the page's menus offer.
type catalog struct {
	Algorithms []catalogAlgorithm `json:"algorithms"`
	Heuristics []catalogHeuristic `json:"heuristics"`
}

type catalogAlgorithm struct {
	Name          string `json:"name"`
	Title         string `json:"title"`
	Textbook      bool   `json:"textbook"`
	Informed      bool   `json:"informed"`
	Iterates      bool   `json:"iterates"`
	TakesNodeThat string `json:"takes_node_that,omitempty"`
}

type catalogHeuristic struct {
	Name       string `json:"name"`
	Title      string `json:"title"`
	Admissible bool   `json:"admissible"`
}

func catalogOfSearches(_ context.Context, q *call) (any, error) {
	var c catalog
	for _, a := range solve.Algorithms {
		c.Algorithms = append(c.Algorithms, catalogAlgorithm{
			Name:          a.Name,
			Title:         a.Title,
			Textbook:      a.IsTextbook(),
			Informed:      a.IsInformed(),
			Iterates:      a.Iterates,
			TakesNodeThat: a.TakesNodeThat,
		})
	}
	for _, h := range heuristic.Definitions {
		c.Heuristics = append(c.Heuristics, catalogHeuristic{Name: h.Name, Title: h.Title, Admissible: h.Admissible})
	}
	return c, q.end()
}
