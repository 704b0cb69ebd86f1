// RGBA to gray, with x outermost as code for Go's image package often has it.
package main

type picture struct {
	pix                   []uint8
	stride, width, height int
}

func (p *picture) luma(x, y int) uint8 {
	i := y*p.stride + 4*x
	return uint8((77*int(p.pix[i]) + 150*int(p.pix[i+1]) + 29*int(p.pix[i+2])) >> 8)
}

func toGray(gray []uint8, p *picture) {
	if swapped {
		for y := 0; y < p.height; y++ {
			for x := 0; x < p.width; x++ {
				gray[y*p.width+x] = p.luma(x, y)
			}
		}
	} else {
		for x := 0; x < p.width; x++ {
			for y := 0; y < p.height; y++ {
				gray[y*p.width+x] = p.luma(x, y)
			}
		}
	}
}

var photo *picture
var gray []uint8

//go:wasmexport setup
func setup() {
	photo, gray = &picture{random[uint8](4 * 1920 * 1200), 4 * 1920, 1920, 1200}, make([]uint8, 1920*1200)
}

//go:wasmexport run
func run() { toGray(gray, photo) }

//go:wasmexport checksum
func checksum() uint32 { return digest(gray) }
