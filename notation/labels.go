package notation

// The words around boards: titles, and the names of starts and goals.

import (
	"regexp"
	"strings"
	"unicode"
)

const (
	startWords = `(?:start|starting|initial|init)`
	goalWords  = `(?:goal|target|final|end|ending)`
	boardWords = `(?:[ _-]?(?:state|board|position|configuration|grid|puzzle))?`
)

var (
	// A name stands before a board, as in "int[3][3] a =" or "Puzzle 3:".
	name = regexp.MustCompile(`^\s*"?[\pL_](?:[\pL\w\s.<>"]|\[\d*\])*[=:]`)
	// A role names a start or a goal, anywhere in a line.
	role = regexp.MustCompile(`(?i)\b(?:` + startWords + `|(` + goalWords + `))` + boardWords + `["']?\s*[=:]`)

	startLabel = regexp.MustCompile(`(?i)^\W*(?:the )?` + startWords + boardWords + `\W*$`)
	goalLabel  = regexp.MustCompile(`(?i)^\W*(?:the )?` + goalWords + boardWords + `\W*$`)
	goalWord   = regexp.MustCompile(`(?i)\b` + goalWords)
	startsList = regexp.MustCompile(`[\[({]\s*([\[({]|$|\d+\s*[, ]\s*\d)|[=:]\s*[\d_xXbB*-]{4,}`)
)

// withoutNames returns a line of a phrase without the names of its boards, and notes what they say.
func (p *phrase) withoutNames(text string, first bool) string {
	if !strings.ContainsAny(text, "=:") {
		return text
	}
	for _, found := range role.FindAllStringSubmatch(text, -1) {
		p.roles = append(p.roles, found[1] != "")
	}
	if first {
		text = name.ReplaceAllString(text, "")
	}
	return role.ReplaceAllString(text, " ")
}

// isTitle reports whether a line is prose: it has no list, and too few numbers to be a bad row or board.
func isTitle(text string) bool {
	words, numbers, run := 0, 0, 0
	fields := strings.FieldsFunc(text, isMark)
	for _, field := range fields {
		switch _, err := wholeNumber(field); {
		case err == nil:
			if numbers, run = numbers+1, run+1; run == 3 || len(field) > len("2000") {
				return false
			}
		case !isBlank(field) && strings.ContainsFunc(strings.Trim(field, "0123456789"+blanks), unicode.IsLetter):
			words, run = words+1, 0
		}
	}
	if words == 0 || numbers > words || startsList.MatchString(text) {
		return false
	}
	return len(fields) != 2 || len(fields[1]) > 2 || numbers == 0 || unicode.IsLetter([]rune(fields[0])[0]) && len(fields[0]) > 1 && !strings.ContainsAny(text, ",;\t")
}
