// Package bridge lends the cluster the library's one function that makes a result.
//
// That function cannot be public, since it takes internal types and believes the bound that it is given.
// And this package cannot name the library's types, since the library imports it. So they are type parameters.
package bridge

import "github.com/tilestar/tilestar/internal/solve"

var resultOf any

// ProvideResultOf is called by the library as it starts.
func ProvideResultOf[Problem, Result any](f func(Problem, solve.Plan, solve.Report) (Result, error)) {
	resultOf = f
}

// ResultOf returns the tilestar.Result of a tilestar.Problem.
func ResultOf[Result, Problem any](problem Problem, plan solve.Plan, report solve.Report) (Result, error) {
	return resultOf.(func(Problem, solve.Plan, solve.Report) (Result, error))(problem, plan, report)
}
