package api

import (
	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
)

// ParseLimits reads the limits of a service from a JSON object, for a way in that has no flags.
func ParseLimits(object []byte) (limits tilestar.Options, err error) {
	q, err := parseRequest(object)
	if err != nil {
		return limits, err
	}
	for _, opt := range option.All {
		if !opt.IsLocal && opt.Group&limitOptions != 0 {
			q.takeText(fieldName(opt.Name), func(text string) error { return opt.Set(&limits, text) })
		}
	}
	return limits, q.end()
}
