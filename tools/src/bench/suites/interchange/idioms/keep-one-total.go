// One sum of floats over all the columns, whose rounding a swap would change.
package main

var table [][]float32

//go:wasmexport setup
func setup() { table = randomRows[float32](2000, 1200) }

//go:wasmexport run
func run() float32 {
	var total float32
	for j := range table[0] {
		for i := range table {
			total += table[i][j]
		}
	}
	return total
}

//go:wasmexport checksum
func checksum() uint32 { return digest(table...) }
