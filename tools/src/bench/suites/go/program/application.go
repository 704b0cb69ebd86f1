// Jobs that spend their time in their own code, and in the runtime.
package main

import (
	"container/heap"
	"math"
	"math/rand/v2"
	"sync"
)

type road struct{ to, length int }

type frontier []road

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].length < f[j].length }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(item any)     { *f = append(*f, item.(road)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

//go:wasmexport shortestPaths
func shortestPaths() (sum uint32) {
	random := newRandom()
	roads := make([][]road, 8000)
	for from := range roads {
		for range 4 {
			roads[from] = append(roads[from], road{random.IntN(len(roads)), 1 + random.IntN(99)})
		}
	}
	reached := make([]bool, len(roads))
	for waiting := (&frontier{{}}); waiting.Len() > 0; {
		route := heap.Pop(waiting).(road)
		if reached[route.to] {
			continue
		}
		reached[route.to] = true
		sum += uint32(route.length)
		for _, next := range roads[route.to] {
			heap.Push(waiting, road{next.to, route.length + next.length})
		}
	}
	return sum
}

// A search tree that is never changed in place, so that it keeps the collector busy.
type tree struct {
	left, right *tree
	key         string
}

func (t *tree) with(key string) *tree {
	switch {
	case t == nil:
		return &tree{key: key}
	case key < t.key:
		return &tree{t.left.with(key), t.right, t.key}
	case key > t.key:
		return &tree{t.left, t.right.with(key), t.key}
	}
	return t
}

func (t *tree) appendKeys(keys []byte) []byte {
	if t == nil {
		return keys
	}
	return t.right.appendKeys(append(t.left.appendKeys(keys), t.key...))
}

//go:wasmexport searchTree
func searchTree() uint32 {
	random := newRandom()
	var root *tree
	for range 10000 {
		root = root.with(name(random))
	}
	return checksum(root.appendKeys(nil))
}

type expression interface {
	value(variables []float64) float64
}

type constant float64
type variable int
type operation struct {
	operator    byte
	left, right expression
}

func (c constant) value([]float64) float64           { return float64(c) }
func (v variable) value(variables []float64) float64 { return variables[v] }
func (o *operation) value(variables []float64) float64 {
	left, right := o.left.value(variables), o.right.value(variables)
	switch o.operator {
	case '+':
		return left + right
	case '-':
		return left - right
	case '*':
		return left * right
	}
	return math.Hypot(left, right)
}

func newExpression(random *rand.Rand, depth int) expression {
	if depth > 0 {
		return &operation{"+-*h"[random.IntN(4)], newExpression(random, depth-1), newExpression(random, random.IntN(depth))}
	}
	if random.IntN(3) == 0 {
		return constant(random.Float64())
	}
	return variable(random.IntN(2))
}

//go:wasmexport formulas
func formulas() uint32 {
	formula, sum := newExpression(newRandom(), 12), 0.0
	for step := range 5000 {
		sum += formula.value([]float64{math.Sin(float64(step)), float64(step) / 5000})
	}
	return math.Float32bits(float32(sum))
}

//go:wasmexport spelling
func spelling() (sum uint32) {
	random := newRandom()
	dictionary := make([]string, 400)
	for at := range dictionary {
		dictionary[at] = name(random)
	}
	words := make(chan string, 4)
	var workers sync.WaitGroup
	var lock sync.Mutex
	for range 4 {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for word := range words {
				nearest := len(word)
				for _, known := range dictionary {
					nearest = min(nearest, editDistance(word, known))
				}
				lock.Lock()
				sum += checksum([]byte(word)) * uint32(nearest)
				lock.Unlock()
			}
		}()
	}
	for range 150 {
		words <- name(random)
	}
	close(words)
	workers.Wait()
	return sum
}

func editDistance(first, second string) int {
	var row [16]int
	for column := range row {
		row[column] = column
	}
	for line, letter := range first {
		diagonal := line
		row[0] = line + 1
		for column, other := range second {
			if letter != other {
				diagonal++
			}
			diagonal, row[column+1] = row[column+1], min(diagonal, row[column]+1, row[column+1]+1)
		}
	}
	return row[len(second)]
}
