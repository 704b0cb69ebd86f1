// Inputs and checksums for the programs in Go.
package main

import "math"

type number interface {
	uint8 | int32 | int | float32 | float64
}

var state uint32 = 2463534242

// Values from 0 to 256.
func random[T number](count int) []T {
	made := make([]T, count)
	for i := range made {
		state ^= state << 13
		state ^= state >> 17
		state ^= state << 5
		made[i] = T(float64(state) / (1 << 24))
	}
	return made
}

func randomRows[T number](rows, columns int) [][]T {
	made := make([][]T, rows)
	for i := range made {
		made[i] = random[T](columns)
	}
	return made
}

func digest[T number](rows ...[]T) (sum uint32) {
	for _, row := range rows {
		for _, value := range row {
			bits := math.Float64bits(float64(value))
			sum = (sum ^ uint32(bits) ^ uint32(bits>>32)) * 16777619
			sum ^= sum >> 15
		}
	}
	return sum
}

func main() {}
