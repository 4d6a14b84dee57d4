package notation

// The names of boards, and what they say: whether a board is a start or a goal.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A role is what a name says of its board.
type role uint8

const (
	noRole role = iota
	startRole
	goalRole
	mayBeGoal     // A title speaks of a goal, as in "Solved" or "Boards, snail goal". It is one if a start is named too.
	goalThenStart // The name is of two boards, as in "goal, start = ...".
)

var (
	startWords = strings.Fields("start starting initial init begin beginning scramble scrambled shuffled " +
		"inicial inicio initiale iniziale anfang 初始")
	goalWords = strings.Fields("goal goals target objetivo obiettivo ziel 目标")
	// These have other meanings too, as in "final int" and "Final project". They name a goal only
	// at the end of a name, or before one of the boardWords.
	weakGoalWords = strings.Fields("final end ending finish solved solution desired destination dest dst wanted " +
		"expected objective finale meta but")
	boardWords = strings.Fields("state states board position pos configuration config conf grid puzzle layout tile tiles " +
		"cells matrix mat array arr list node arrangement vector str string zustand 状态")
	// What follows one of these is not what a name is about, as in "Boards for the usual goal".
	turningWords = strings.Fields("for to with from without has is if def not near nearly almost before")
	// A name that ends with one of these is of a batch, even if that has just two boards.
	batchWords = strings.Fields("starts boards puzzles tests cases instances problems examples scrambles")
)

// wordsOf splits a name into words in lower case, without its subscripts: "goalCells2[N]" has "goal" and "cells".
func wordsOf(name string) (words []string) {
	const longestName = 200
	var spaced strings.Builder
	afterLower := false
	inSubscript := false
	for i, c := range name[:min(len(name), longestName)] {
		inSubscript = c == '[' && i > 0 || inSubscript && c != ']'
		if inSubscript {
			c = ' '
		}
		if afterLower && unicode.IsUpper(c) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(c))
		afterLower = unicode.IsLower(c)
	}
	for word := range strings.FieldsFuncSeq(spaced.String(), func(c rune) bool { return !unicode.IsLetter(c) }) {
		words = append(words, splitCompound(word)...)
	}
	return words
}

// splitCompound splits a word such as "goalstate" in two.
func splitCompound(word string) []string {
	for _, ending := range boardWords {
		stem, found := strings.CutSuffix(word, ending)
		if found && isRoleWord(stem) {
			return []string{stem, ending}
		}
	}
	return []string{word}
}

func isRoleWord(word string) bool {
	return slices.Contains(startWords, word) || slices.Contains(goalWords, word) || slices.Contains(weakGoalWords, word)
}

// roleOf returns what a name says of its board.
func roleOf(name string) role {
	words := wordsOf(name)
	if turn := slices.IndexFunc(words, func(word string) bool { return slices.Contains(turningWords, word) }); turn >= 0 {
		words = words[:turn]
	}
	start := slices.IndexFunc(words, func(word string) bool { return slices.Contains(startWords, word) })
	goal := slices.IndexFunc(words, func(word string) bool { return slices.Contains(goalWords, word) })
	switch {
	case start >= 0 && goal >= 0 && goal < start:
		return goalThenStart
	case start >= 0:
		return startRole
	case goal >= 0:
		return goalRole
	}
	for i, word := range words {
		namesBoard := i+1 == len(words) || slices.Contains(boardWords, words[i+1])
		if namesBoard && slices.Contains(weakGoalWords, word) {
			return goalRole
		}
	}
	return noRole
}

// plainRoleOf is like roleOf, for a name that says nothing else: "Goal state", but not "goal_test".
func plainRoleOf(name string) role {
	words := wordsOf(name)
	if len(words) > 0 && words[0] == "the" {
		words = words[1:]
	}
	isPlain := len(words) == 1 || len(words) == 2 && slices.Contains(boardWords, words[1])
	if !isPlain {
		return noRole
	}
	return roleOf(name)
}

// isPlainGoal reports whether a name can mean nothing but the goal. "Solved" and "Solution" may head answers.
func isPlainGoal(name string) bool {
	words := wordsOf(name)
	mayBeAnswer := len(words) == 1 && !slices.Contains([]string{"goal", "target", "final", "end", "ending"}, words[0])
	return plainRoleOf(name) == goalRole && !mayBeAnswer
}

// namesBatch reports whether a name is of several puzzles, as "test_cases" is.
func namesBatch(name string) bool {
	words := wordsOf(name)
	return len(words) > 0 && slices.Contains(batchWords, words[len(words)-1])
}

// Some programs list where each tile is, which looks like a board but is its inverse.
var cellsOfTiles = regexp.MustCompile(`(?i)\b(position|location|cell|index)s? (of|for) (each|every) tile`)

// markNames replaces the tokens of each name with one nameToken. A name ends at a sign such as "=",
// as in "int[3][3] a =" and "Puzzle 3:". Before bare numbers, the words "start" and "goal" need no sign.
func markNames(tokens []token) []token {
	marked := tokens[:0]
	statement := []int{0} // For each open bracket, where in marked its current statement begins.
	for i, t := range tokens {
		innermost := len(statement) - 1
		length := 0
		switch {
		case t.kind == assignToken:
			length = nameLength(marked[statement[innermost]:])
			if length > 0 && endsWithRoleAndComma(marked[:len(marked)-length]) {
				length += 2
			}
		case t.kind == wordToken && isArrow(t.text):
			t.text = "goal"
			marked = append(marked, t)
			length = 1
		case t.kind == wordToken && isBeforeCells(tokens[i+1:]):
			words := trailingWords(marked[statement[innermost]:])
			if plainRoleOf(textOf(marked[len(marked)-words:])+" "+t.text) != noRole {
				marked = append(marked, t)
				length = words + 1
			}
		}
		if length > 0 {
			t = token{kind: nameToken, value: t.value, text: textOf(marked[len(marked)-length:])}
			marked = marked[:len(marked)-length]
		}
		marked = append(marked, t)

		switch t.kind {
		case openToken:
			statement = append(statement, len(marked))
		case closeToken:
			statement = statement[:max(innermost, 1)]
		case nameToken, separatorToken, newLineToken:
			statement[innermost] = len(marked)
		}
	}
	return marked
}

// endsWithRoleAndComma reports whether some tokens are the first half of a name such as "goal, start =".
func endsWithRoleAndComma(tokens []token) bool {
	word := tokenAt(tokens, len(tokens)-2)
	isValue := tokenAt(tokens, len(tokens)-3).kind == nameToken
	return lastOf(tokens).text == "," && word.kind == wordToken && !isValue && roleOf(word.text) != noRole
}

func isArrow(word string) bool { return word == "->" || word == "-->" || word == "→" }

// isBeforeCells reports whether some tokens begin with a cell, perhaps after a separator.
func isBeforeCells(tokens []token) bool {
	next := tokenAt(tokens, 0)
	if next.kind == separatorToken {
		next = tokenAt(tokens, 1)
	}
	return next.isCell() || next.kind == wordToken && isDigitString(next.text)
}

// nameLength returns how many tokens at the end of a statement are the name. That is all of them,
// unless an earlier board is among them, as in "0 1 3 2 goal:".
func nameLength(statement []token) int {
	const mostTokens = 40
	if len(statement) == 0 {
		return 0
	}
	first := statement[0]
	mayBeName := len(statement) <= mostTokens && first.kind != numberToken && !sizeWord.MatchString(first.text)
	hasWord := slices.ContainsFunc(statement, func(t token) bool { return t.kind == wordToken || t.kind == blankToken })
	if mayBeName && hasWord && longestRun(statement) < 2 && !slices.ContainsFunc(statement, token.isPackedBoard) {
		return len(statement)
	}
	return trailingWords(statement)
}

func trailingWords(tokens []token) (count int) {
	const mostWords = 8
	for _, t := range slices.Backward(tokens) {
		if t.kind != wordToken || isDigitString(t.text) || count == mostWords {
			break
		}
		count++
	}
	return count
}

// longestRun returns the most numbers that follow one another with only separators, slashes and blanks between them.
func longestRun(tokens []token) (longest int) {
	run := 0
	for _, t := range tokens {
		switch t.kind {
		case numberToken:
			run++
			longest = max(longest, run)
		case separatorToken, slashToken, blankToken, emptyToken, newLineToken:
		default:
			run = 0
		}
	}
	return longest
}

func textOf(tokens []token) string {
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.text
	}
	return strings.Join(texts, " ")
}
