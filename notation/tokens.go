package notation

// The second stage of reading: a line to tokens. Spaces, quotes and comments end here.

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilestar/tilestar/puzzle"
)

type tokenKind uint8

const (
	numberToken    tokenKind = iota // 5, 05, 5.0 or -1
	blankToken                      // a mark such as x, _ or None
	emptyToken                      // quotes with nothing in them
	wordToken                       // any other run of characters
	separatorToken                  // a comma, a semicolon, a bar or a tab
	slashToken
	openToken
	closeToken
	assignToken  // what ends a name: = : := <- =>
	nameToken    // a whole name, which markNames makes of other tokens; its value is 0 if it has no sign
	newLineToken // within brackets; its value is the number of the line that begins
)

type token struct {
	kind  tokenKind
	value int
	text  string
}

// MaxNesting is the deepest that brackets may be nested.
const MaxNesting = 8

// A start and a goal of the largest size fit, even with a separator and a line for each cell.
const maxTokens = 8 * puzzle.MaxCells

// The largest board fits in one word, with dashes between its cells.
const maxWordBytes = 8 * puzzle.MaxCells

var (
	errLongWord = limitErrorf("a word or a number is longer than the limit of %d bytes", maxWordBytes)
	errTooDeep  = limitErrorf("brackets are nested more than %d deep", MaxNesting)
	errTooLarge = limitErrorf("the board is too large: the limit is %d cells", puzzle.MaxCells)
	errLongList = limitErrorf("the list is too large: the limit is %d numbers, words and marks; "+
		"give each board a line of its own", maxTokens)
)

const (
	openers    = "[({"
	closers    = "])}"
	blankMarks = "xXbB_-*"
	digitChars = "0123456789"
)

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

func isBoxDrawing(c rune) bool { return '\u2500' <= c && c <= '\u257f' }

func isBar(c rune) bool { return c == '|' || isBoxDrawing(c) }

func isQuote(c rune) bool { return c == '"' || c == '\'' || c == '`' || '‘' <= c && c <= '”' }

// isSpace also holds for the invisible characters that come along when text is copied or files are joined.
func isSpace(c rune) bool { return unicode.IsSpace(c) || c == '\ufeff' || c == '\u200b' }

func isSeparator(c rune) bool { return c == ',' || c == ';' || c == '\t' || c == '，' || isBar(c) }

// isFiller reports whether a character only stands between cells.
func isFiller(c rune) bool { return isSpace(c) || isSeparator(c) || isQuote(c) }

func endsWord(c rune) bool { return isFiller(c) || strings.ContainsRune(openers+closers+"/#=:", c) }

// In MATLAB and Julia, a lone quote after a matrix of several rows transposes it.
var transposedMatrix = regexp.MustCompile(`(^[^\[]*|;.*)\]\.?'[\s;]*$`)

// tokenize appends the tokens of a line. It also returns the comment that ends the line, if there is one.
func tokenize(tokens []token, text string) (_ []token, comment string, err error) {
	first := len(tokens)
	tokens, comment, err = appendTokens(tokens, text)
	code := withoutComment(text, comment)
	if strings.Count(code, "'") == 1 && transposedMatrix.MatchString(code) {
		tokens = append(tokens, token{kind: wordToken, text: "'"})
	}
	if err == nil && strings.Contains(code, " x ") && titleWithSize.MatchString(code) {
		tokens = joinLastSize(tokens)
	}
	return tokens[:first+len(withoutBoxSides(tokens[first:]))], comment, err
}

var titleWithSize = regexp.MustCompile(`^[^\[({]*\pL\pL \(?\d{1,3} x \d{1,3}\)?:?\s*$`)

// joinLastSize makes one word of the size that ends a title such as "Board (3 x 3)". Its x is no blank.
func joinLastSize(tokens []token) []token {
	for i := len(tokens) - 2; i > 0; i-- {
		if tokens[i].text == "x" {
			size := token{kind: wordToken, text: tokens[i-1].text + "x" + tokens[i+1].text}
			return slices.Replace(tokens, i-1, i+2, size)
		}
	}
	return tokens
}

func appendTokens(tokens []token, text string) (_ []token, comment string, err error) {
	first := len(tokens)
	depth := 0
	for text != "" {
		if text[0] == ' ' {
			text = text[1:]
			continue
		}
		if len(tokens) >= maxTokens {
			return tokens, "", errLongList
		}
		if value, size := plainNumber(text); size > 0 {
			tokens = append(tokens, token{kind: numberToken, value: value, text: text[:size]})
			text = text[size:]
			continue
		}
		if startsComment(text, tokens[first:]) {
			return tokens, text, nil
		}
		if strings.HasPrefix(text, "/*") && strings.Contains(text, "*/") {
			_, text, _ = strings.Cut(text, "*/")
			continue
		}

		c, size := utf8.DecodeRuneInString(text)
		add := func(kind tokenKind) { tokens = append(tokens, token{kind: kind, value: int(c), text: text[:size]}) }
		switch {
		case isSeparator(c):
			add(separatorToken)
		case isSpace(c):
		case isQuote(c):
			if startsEmptyString(text, tokens[first:]) {
				add(emptyToken)
			}
		case c == '/':
			add(slashToken)
		case strings.ContainsRune(openers, c):
			depth++
			if depth > MaxNesting {
				return tokens, "", errTooDeep
			}
			add(openToken)
		case strings.ContainsRune(closers, c):
			depth--
			add(closeToken)
		case c == '#':
			size = hashWordLength(text, tokens[first:])
			add(wordToken)
		case assignLength(text) > 0:
			size = assignLength(text)
			add(assignToken)
		default:
			size = wordLength(text)
			if size > maxWordBytes {
				return tokens, "", errLongWord
			}
			tokens = appendWord(tokens, text[:size])
		}
		text = text[size:]
	}
	return tokens, "", nil
}

// plainNumber reads the commonest token quickly: a short number before a space, a comma or the like.
func plainNumber(text string) (value, size int) {
	const mostDigits = 9
	for size < len(text) && size < mostDigits && isDigit(rune(text[size])) {
		value = 10*value + int(text[size]-'0')
		size++
	}
	if size == len(text) || text[size] == ' ' || text[size] == ',' || text[size] == '/' || text[size] == ']' {
		return value, size
	}
	return 0, 0
}

// isBoxed reports whether a line begins with a bar.
func isBoxed(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " "))
	return isBar(first)
}

// withoutBoxSides drops the bars at the two ends of a line. A bar at one end alone has an empty cell beside it.
func withoutBoxSides(tokens []token) []token {
	isSide := func(t token) bool { return t.kind == separatorToken && isBar(rune(t.value)) }
	if len(tokens) < 2 || !isSide(tokens[0]) {
		return tokens
	}
	for last := len(tokens) - 1; last > 0 && tokens[last].kind == separatorToken; last-- {
		if isSide(tokens[last]) {
			return append(tokens[:0], tokens[1:last]...)
		}
	}
	return tokens
}

var (
	// A spreadsheet's failed cell, and an id before a board, begin as a comment does.
	failedCell = regexp.MustCompile(`^#(N/A\b|[A-Z][A-Z/0]+[!?])`)
	hashID     = regexp.MustCompile(`^(#\d+)(:|[,;\t] ?(["\[(]|\d+ \d|\d{9}))`)
)

// hashWordLength returns the length of the word that text begins with, if its # starts no comment. Otherwise it is 0.
func hashWordLength(text string, before []token) int {
	if isWall(text, before) {
		return 1
	}
	if id := hashID.FindStringSubmatch(text); id != nil {
		return len(id[1])
	}
	return len(failedCell.FindString(text))
}

// startsComment reports whether the rest of a line is a comment, given the tokens before it.
func startsComment(text string, before []token) bool {
	switch {
	case text[0] == '#':
		return hashWordLength(text, before) == 0
	case strings.HasPrefix(text, "//"): // Between cells, it may be a row's end that was typed twice.
		return !lastOf(before).isCell() || hasWords(text)
	case text[0] == '%':
		return hasWords(text)
	case text[0] == '-' || text[0] == ';':
		return len(before) == 0 && disabledCode.MatchString(text)
	}
	return false
}

// These marks begin comments in Haskell and Lisp, but also rules and rows. So they count only before a literal.
var disabledCode = regexp.MustCompile(`^(--|;+) \(?\pL[^;]*[\[(] ?\d+[, ]+\d[^;]*$`)

var twoLetters = regexp.MustCompile(`\pL\pL`)

// hasWords looks only at the start of a long text, since it is asked again at each mark of a comment.
func hasWords(text string) bool {
	const mostBytes = 200
	text = text[:min(len(text), mostBytes)]
	return strings.ContainsFunc(text, unicode.IsLetter) && twoLetters.MatchString(text)
}

// lastOf returns the last token, or the start of a line if there is none.
func lastOf(tokens []token) token {
	if len(tokens) == 0 {
		return token{kind: newLineToken}
	}
	return tokens[len(tokens)-1]
}

// tokenAt returns a token, or the end of a line if the index is past either end.
func tokenAt(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{kind: newLineToken}
	}
	return tokens[i]
}

func (t token) isCell() bool { return t.kind == numberToken || t.kind == blankToken }

func startsEmptyString(text string, before []token) bool {
	previous := lastOf(before).kind
	startsField := previous == separatorToken || previous == openToken || previous == newLineToken
	return startsField && strings.HasPrefix(strings.TrimLeft(text[1:], " "), text[:1])
}

func assignLength(text string) int {
	for _, sign := range []string{":=", "<-", "=>", "=", ":"} {
		if strings.HasPrefix(text, sign) {
			return len(sign)
		}
	}
	return 0
}

// wordLength returns the length of the word that text begins with. A slash between letters, as in "n/a", is part of it.
func wordLength(text string) int {
	afterLetter := false
	for i, c := range text {
		if endsWord(c) {
			next, _ := utf8.DecodeRuneInString(text[i+1:])
			joinsLetters := c == '/' && afterLetter && unicode.IsLetter(next)
			if !joinsLetters {
				return i
			}
		}
		afterLetter = unicode.IsLetter(c)
	}
	return len(text)
}

// Word processors put these in place of a hyphen.
var plainDashes = strings.NewReplacer("–", "-", "—", "-", "−", "-")

// appendWord appends the token of a word, or its several tokens if it is cells joined by dashes, as "1-2-x" is.
func appendWord(tokens []token, word string) []token {
	if word == "." && lastOf(tokens).kind == closeToken { // It ends a sentence, or a fact in Prolog.
		return tokens
	}
	if strings.ContainsAny(word, "–—−") {
		word = plainDashes.Replace(word)
	}
	whole := classify(word)
	if whole.kind != wordToken || strings.Count(word, "-") < 2 { // A single dash may be the blank among digits.
		return append(tokens, whole)
	}
	before := len(tokens)
	for part := range strings.SplitSeq(word, "-") {
		if part == "" || !classify(part).isCell() {
			return append(tokens[:before], whole)
		}
		if len(tokens) < maxTokens {
			tokens = append(tokens, classify(part))
		}
	}
	return tokens
}

func classify(word string) token {
	if value, ok := wholeNumber(word); ok {
		return token{kind: numberToken, value: value, text: word}
	}
	if word == "-1" || word == "-1." || word == "-1.0" {
		return token{kind: numberToken, value: minusOne, text: word}
	}
	if isBlankMark(word) {
		return token{kind: blankToken, text: word}
	}
	return token{kind: wordToken, text: word}
}

func isBlankMark(word string) bool {
	switch word {
	case "x", "X", "b", "B", ".", "None", "null", "NULL", "nil":
		return true
	}
	return strings.Contains("_-*", word[:1]) && strings.Trim(word, word[:1]) == ""
}

var decimal = regexp.MustCompile(`^\d+(\.\d*)?([eE]\+\d+)?$`)

// wholeNumber reads "5", and also "5.0" and "5.000e+00", as NumPy and spreadsheets save it.
func wholeNumber(word string) (int, bool) {
	const longest = 32
	if word == "" || len(word) > longest || !isDigit(rune(word[0])) {
		return 0, false
	}
	if number, err := strconv.ParseUint(word, 10, 31); err == nil {
		return int(number), true
	}
	if !decimal.MatchString(word) {
		return 0, false
	}
	value, _ := strconv.ParseFloat(word, 64) // Only its range can be wrong, and it is then infinite.
	if value != math.Trunc(value) || value > math.MaxInt32 {
		return 0, false
	}
	return int(value), true
}

// isEmpty reports whether a line has nothing but separators.
func isEmpty(text string) bool { return strings.TrimLeftFunc(text, isFiller) == "" }

// isDecoration reports whether a line is a Markdown fence, or a rule of a box or a table.
func isDecoration(text string) bool {
	if strings.HasPrefix(strings.TrimLeft(text, " "), "```") {
		return true
	}
	text = strings.TrimFunc(text, func(c rune) bool { return isFiller(c) && !isBoxDrawing(c) })
	isContent := func(c rune) bool { return !isBoxDrawing(c) && !strings.ContainsRune("+-=_*~:| ", c) }
	return len(text) > 2 && !strings.ContainsFunc(text, isContent)
}
