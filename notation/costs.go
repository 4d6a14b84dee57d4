package notation

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tilestar/tilestar/puzzle"
)

// ParseCosts reads "tile", for a move that costs the number of its tile, or ranges such as "1-6=1,7-16=3,17=15".
func ParseCosts(text string) (costs puzzle.Costs, err error) {
	if strings.EqualFold(strings.TrimSpace(text), "tile") {
		return puzzle.Costs{ByNumber: true}, nil
	}
	for part := range strings.SplitSeq(text, ",") {
		tiles, price, _ := strings.Cut(part, "=")
		first, last, isRange := strings.Cut(tiles, "-")
		if !isRange {
			last = first
		}
		var numbers [3]int
		for i, word := range []string{first, last, price} {
			if numbers[i], err = strconv.Atoi(strings.TrimSpace(word)); err != nil {
				return puzzle.Costs{}, fmt.Errorf(`%s is not a cost: write "tile", or whole numbers as in 1-6=1,7-16=3,17=15`, quote(part))
			}
		}
		costs.Ranges = append(costs.Ranges, puzzle.CostRange{First: numbers[0], Last: numbers[1], Cost: numbers[2]})
	}
	return costs, costs.Validate()
}
