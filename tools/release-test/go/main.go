// Each part makes Go unwind the WebAssembly stack and resume functions in their middle. It prints to stderr without
// fmt, which would double the module.
package main

import (
	"iter"
	"os"
	"runtime"
	"sync"
)

func main() {
	if len(os.Args) > 1 {
		overflow()
	}
	println("goroutines", goroutines())
	println("coroutines", coroutines())
	println("stack", grow(6000, new(int)))
	panics()
	println("heap", collect())
	var missing map[int]int
	missing[0] = 1
}

// Workers yield and block at every depth of a loop nest.
func goroutines() (total int) {
	results := make(chan int)
	var workers sync.WaitGroup
	for worker := range 8 {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for row := range 20 {
				sum := 0
				for column := range 30 {
					for step := 0; step < column%5; step++ {
						if (row+column+step+worker)%7 == 0 {
							runtime.Gosched()
						}
						sum += row*column + step
					}
					if column%11 == worker {
						results <- column
					}
				}
				results <- sum
			}
		}()
	}
	done := make(chan struct{})
	go func() { workers.Wait(); close(done) }()
	for {
		select {
		case result := <-results:
			total += result
		case <-done:
			return total
		}
	}
}

func coroutines() (total int) {
	next, stop := iter.Pull(func(yield func(int) bool) {
		for a := 1; ; a++ {
			for b := range a {
				if !yield(a * b) {
					return
				}
			}
		}
	})
	defer stop()
	for range 45 {
		value, _ := next()
		total += value
	}
	return total
}

// The stack is moved many times, from inside a loop, while pointers lead into it.
func grow(depth int, caller *int) int {
	var own [4]int
	for at := range own {
		own[at] = depth + at
		if at == 2 && depth > 0 {
			*caller += grow(depth-1, &own[1]) & 1
		}
	}
	return own[1] + own[3] + *caller
}

type node struct {
	left, right *node
	value       int
}

func attempt(name string, work func(step int)) {
	step := 0
	defer func() {
		if fault, ok := recover().(error); ok {
			println(name, step, fault.Error())
		} else {
			println(name, step)
		}
	}()
	for ; step < 10; step++ {
		work(step)
	}
}

func panics() {
	numbers := []int{3, 2, 1, 0}
	list := &node{left: &node{}}
	attempt("index", func(step int) { numbers[step] += 0 })
	attempt("divide", func(step int) { list.value /= numbers[step] })
	attempt("nil", func(int) { list.value++; list = list.left })
	attempt("again", func(step int) {
		defer func() {
			if recover() != nil && step == 6 {
				panic("second")
			}
		}()
		panic("first")
	})
	exited := make(chan int)
	go func() {
		defer close(exited)
		runtime.Goexit()
	}()
	<-exited
}

func tree(depth int) *node {
	if depth == 0 {
		return nil
	}
	return &node{tree(depth - 1), tree(depth - 1), depth}
}

func (n *node) sum() int {
	if n == nil {
		return 0
	}
	return n.left.sum() + n.right.sum() + n.value
}

// Trees are moved about while the collector runs, so that write barriers matter.
func collect() (total int) {
	kept := map[int]*node{}
	for round := range 400 {
		kept[round%16] = tree(10)
		if other := kept[(round+5)%16]; other != nil {
			other.left, kept[round%16].right = kept[round%16].right, other.left
		}
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	println("collected", stats.NumGC > 1)
	for _, root := range kept {
		total += root.sum()
	}
	return total
}

// Prints a dot for every hundred levels until the engine's own stack is full. Go's is made large first, since each time
// that it grows, the engine's is emptied.
func overflow() {
	reserve(400)
	descend(0, []int{1, 2, 3})
}

func reserve(depth int) byte {
	var room [1 << 16]byte
	if depth > 0 {
		room[depth] = reserve(depth - 1)
	}
	return room[depth/2]
}

func descend(depth int, weights []int) (total int) {
	if depth%100 == 0 {
		print(".")
	}
	for at, weight := range weights {
		for range weight {
			total += depth * at
			if at == 2 {
				total += descend(depth+1, weights)
			}
		}
	}
	return total
}
