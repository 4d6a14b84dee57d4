package prune

// This file merges the states that allow exactly the same paths from there on, so that more of the
// automaton stays in the processor's cache. The method is Moore's algorithm (1956):
//
//  1. Put all states in one class, but for the start states, which get a class each.
//  2. Split each class whose states differ in the classes to which their moves lead.
//  3. Repeat until no class splits. The classes are the states of the new automaton.
//
// The time goes into one lookup in a map for each state in each round.

// minimized returns the smallest equivalent automaton in which the start states keep their numbers.
func (a Automaton) minimized(cells int) Automaton {
	classOf := make([]int32, len(a))
	for cell := range cells {
		classOf[cell] = int32(cell + 1)
	}

	classes := map[behaviour]int32{}
	for {
		countBefore := len(classes)
		classOf = a.splitClasses(classOf, classes)
		if len(classes) == countBefore {
			break
		}
	}

	merged := make(Automaton, len(classes))
	for state, row := range a {
		merged[classOf[state]] = rowOfClasses(row, classOf)
	}
	return merged
}

// Two states stay in one class if they have the same behaviour.
type behaviour struct {
	class       int32
	nextClasses [4]int32 // by move
}

// splitClasses returns each state's class after one round, and replaces the content of classes with the new ones.
// They are numbered in the order of their first states, which is why the start states keep their numbers.
func (a Automaton) splitClasses(classOf []int32, classes map[behaviour]int32) []int32 {
	clear(classes)
	newClassOf := make([]int32, len(a))
	for state, row := range a {
		b := behaviour{class: classOf[state], nextClasses: rowOfClasses(row, classOf)}
		class, known := classes[b]
		if !known {
			class = int32(len(classes))
			classes[b] = class
		}
		newClassOf[state] = class
	}
	return newClassOf
}

// rowOfClasses returns a row with each state replaced by its class.
func rowOfClasses(row [4]int32, classOf []int32) [4]int32 {
	for move, next := range row {
		if next != Forbidden {
			row[move] = classOf[next]
		}
	}
	return row
}
