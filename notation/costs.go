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
		costRange, ok := parseCostRange(part)
		if !ok {
			return puzzle.Costs{}, fmt.Errorf(`%s is not a cost: write "tile", or whole numbers as in 1-6=1,7-16=3,17=15`,
				quote(part))
		}
		costs.Ranges = append(costs.Ranges, costRange)
	}
	return costs, costs.Validate()
}

// parseCostRange reads FIRST-LAST=COST, or TILE=COST.
func parseCostRange(text string) (puzzle.CostRange, bool) {
	tiles, costText, _ := strings.Cut(text, "=")
	firstText, lastText, isRange := strings.Cut(tiles, "-")
	if !isRange {
		lastText = firstText
	}
	first, firstErr := strconv.Atoi(strings.TrimSpace(firstText))
	last, lastErr := strconv.Atoi(strings.TrimSpace(lastText))
	cost, costErr := strconv.Atoi(strings.TrimSpace(costText))
	return puzzle.CostRange{First: first, Last: last, Cost: cost}, firstErr == nil && lastErr == nil && costErr == nil
}
