package memory

import "math"

// A spool's blocks have this many bytes, unless one text needs more.
const spoolBlock = 256 << 10

// A Spool keeps many small texts outside the Go heap, where each would take up to twice its size and
// slow the garbage collector. Its caller counts them against a budget. The zero Spool is empty.
type Spool struct {
	blocks []Block[byte]
	used   int // of the last block
}

// A Span is the place of a text in a spool. The zero Span is the empty text.
type Span struct{ block, start, end uint32 }

// Add copies a text into the spool.
func (s *Spool) Add(text []byte) (Span, error) {
	last := len(s.blocks) - 1
	if last < 0 || s.used+len(text) > len(s.blocks[last].Items) {
		block, err := Alloc[byte](NewBudget(math.MaxInt64), max(len(text), spoolBlock))
		if err != nil {
			return Span{}, err
		}
		s.blocks = append(s.blocks, block)
		s.used = 0
		last++
	}
	start := s.used
	s.used += copy(s.blocks[last].Items[start:], text)
	return Span{block: uint32(last), start: uint32(start), end: uint32(s.used)}, nil
}

// Text returns a text, which lasts until [Spool.Free].
func (s *Spool) Text(span Span) []byte {
	if span.start == span.end {
		return nil
	}
	return s.blocks[span.block].Items[span.start:span.end]
}

// Free releases all the texts.
func (s *Spool) Free() {
	for i := range s.blocks {
		s.blocks[i].Free()
	}
	*s = Spool{}
}
