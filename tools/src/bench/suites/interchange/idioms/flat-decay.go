// An exponential average down each column of a flat table, as far as both tables reach.
package main

func smooth(out, in []float32, columns int, rate float32) {
	rows := min(len(out), len(in)) / columns
	if swapped {
		for r := 1; r < rows; r++ {
			for c := 0; c < columns; c++ {
				out[r*columns+c] = (1-rate)*out[(r-1)*columns+c] + rate*in[r*columns+c]
			}
		}
	} else {
		for c := 0; c < columns; c++ {
			for r := 1; r < rows; r++ {
				out[r*columns+c] = (1-rate)*out[(r-1)*columns+c] + rate*in[r*columns+c]
			}
		}
	}
}

var out, in []float32
var columns = 1300

//go:wasmexport setup
func setup() { out, in = random[float32](1800*columns), random[float32](1900*columns) }

//go:wasmexport run
func run() { smooth(out, in, columns, 0.25) }

//go:wasmexport checksum
func checksum() uint32 { return digest(out) }
