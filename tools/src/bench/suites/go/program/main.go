// Jobs that Go programs commonly do. Each export does the same work on every call, and returns a checksum of it.
package main

import (
	"hash/adler32"
	"math/rand/v2"
)

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func name(random *rand.Rand) string {
	letters := make([]byte, 3+random.IntN(7))
	for at := range letters {
		letters[at] = "etaoinshrdlu"[random.IntN(1+random.IntN(12))]
	}
	return string(letters)
}

func checksum(data []byte) uint32 { return adler32.Checksum(data) }

func must[Value any](value Value, err error) Value {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {}
