package notation

// Where a literal that is spread over lines ends.

import (
	"errors"
	"fmt"
	"strings"
)

var errNeverClosed = errors.New("a bracket is never closed")

// brackets is what is known of a phrase's brackets so far.
type brackets struct {
	depth    int
	rowDepth int // at which the first row of numbers stands; 0 before that
	spare    int // how many brackets that were opened before the phrase it may close
}

// follow goes through the tokens of one more line, and drops those that close spare brackets.
// The rows of one literal all stand at one depth. So a line that begins with a deeper row
// begins another literal, and the earlier one was never closed.
func (b *brackets) follow(tokens []token) (kept []token, err error) {
	mayBeginLiteral := b.rowDepth > 0
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; t.kind {
		case openToken:
			b.depth++
			if b.depth > MaxNesting {
				return nil, errTooDeep
			}
		case closeToken:
			mayBeginLiteral = false
			switch {
			case b.depth > 0:
				b.depth--
			case b.spare > 0:
				b.spare--
				tokens = append(tokens[:i], tokens[i+1:]...)
				i--
			default:
				return nil, fmt.Errorf("%s closes no bracket", quote(t.text))
			}
		case numberToken:
			if b.depth == 0 || !isBeforeCells(tokens[i+1:]) {
				continue
			}
			if mayBeginLiteral && b.depth > b.rowDepth {
				return nil, errNeverClosed
			}
			if b.rowDepth == 0 {
				b.rowDepth = b.depth
			}
		}
	}
	return tokens, nil
}

// closeBrackets adds the tokens of further lines to those of a phrase, while a bracket is open.
func (r *phraseReader) closeBrackets(ph *phrase) (err error) {
	b := brackets{spare: r.openInProse}
	r.tokens, err = b.follow(r.tokens)
	// A first line that has cells and no comma after them may be a whole board that lacks its last bracket.
	mayBeWhole := b.rowDepth > 0 && !strings.HasSuffix(strings.TrimSpace(ph.text), ",")

	var further []line
	bytes := 0
	for err == nil && b.depth > 0 {
		l, ok := r.source.next()
		if !ok {
			err = errNeverClosed
			break
		}
		err = r.addLine(&b, l)
		if errors.Is(err, errNeverClosed) {
			r.source.unread(l)
			break
		}
		further = append(further, l)
		bytes += len(l.text)
		if err == nil && bytes > maxSampleBytes {
			err = errLongList
		}
	}
	r.openInProse = b.spare
	ph.isSpread = len(further) > 0
	if err != nil && ph.isSpread && mayBeWhole && r.reading.layout == boardLines {
		r.source.unread(further...) // They are boards of their own.
		return errNeverClosed
	}
	return err
}

func (r *phraseReader) addLine(b *brackets, l line) error {
	if len(r.tokens) >= maxTokens {
		return errLongList
	}
	r.tokens = append(r.tokens, token{kind: newLineToken, value: l.number})
	from := len(r.tokens)
	tokens, _, err := tokenize(r.tokens, l.text)
	if err != nil {
		return err
	}
	added, err := b.follow(tokens[from:])
	r.tokens = tokens[:from+len(added)]
	return err
}
