// Appends the total of each column to a slice that starts empty.
package main

func columnTotals(table [][]int) (totals []int) {
	if swapped {
		totals = make([]int, len(table[0]))
		for _, row := range table {
			for j := range totals {
				totals[j] += row[j]
			}
		}
		return totals
	}
	for j := range table[0] {
		total := 0
		for _, row := range table {
			total += row[j]
		}
		totals = append(totals, total)
	}
	return totals
}

var table [][]int
var totals []int

//go:wasmexport setup
func setup() { table = randomRows[int](2400, 1200) }

//go:wasmexport run
func run() { totals = columnTotals(table) }

//go:wasmexport checksum
func checksum() uint32 { return digest(totals) }
