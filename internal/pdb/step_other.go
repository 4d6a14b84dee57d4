//go:build !amd64 || purego

package pdb

var sift, apply = siftGo, applyGo
