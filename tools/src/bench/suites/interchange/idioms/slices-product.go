// The textbook product of matrices that are slices of rows.
package main

func multiply(c, a, b [][]float64) {
	for i := range a {
		if swapped {
			for k := range b {
				for j := range b[0] {
					c[i][j] += a[i][k] * b[k][j]
				}
			}
		} else {
			for j := range b[0] {
				for k := range b {
					c[i][j] += a[i][k] * b[k][j]
				}
			}
		}
	}
}

var a, b, c [][]float64

//go:wasmexport setup
func setup() {
	a, b, c = randomRows[float64](2, 1300), randomRows[float64](1300, 900), randomRows[float64](2, 900)
}

//go:wasmexport run
func run() { multiply(c, a, b) }

//go:wasmexport checksum
func checksum() uint32 { return digest(c...) }
