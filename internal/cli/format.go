package cli

// A format is a value of --format. Each command takes some of them.
type format string

const (
	textFormat  format = "text"
	stepsFormat format = "steps"
	movesFormat format = "moves"
	gridFormat  format = "grid"
	jsonFormat  format = "json"
	csvFormat   format = "csv"

	svgFormat format = "svg"
	pngFormat format = "png"
	gifFormat format = "gif"
	dotFormat format = "dot"
)

func resultFormats() []format {
	return []format{textFormat, stepsFormat, movesFormat, jsonFormat, csvFormat}
}

func boardFormats() []format { return []format{textFormat, gridFormat, jsonFormat, csvFormat} }

func pictureFormats() []format { return []format{svgFormat, pngFormat, gifFormat, dotFormat} }

// isProse reports whether a format of results is for people to read, so that other text may go with it.
func (f format) isProse() bool { return f == textFormat || f == stepsFormat }
