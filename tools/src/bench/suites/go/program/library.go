// Jobs that spend their time in the standard library.
package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math/big"
	"slices"
	"strconv"
)

//go:wasmexport csvReport
func csvReport() uint32 {
	random := newRandom()
	var file, report bytes.Buffer
	for range 8000 {
		fmt.Fprintf(&file, "%s,%q,%.2f\n", name(random)[:3], name(random), random.Float64()*500)
	}
	totals := map[string]float64{}
	for _, sale := range must(csv.NewReader(&file).ReadAll()) {
		totals[sale[0]] += must(strconv.ParseFloat(sale[2], 64))
	}
	byTotal := func(a, b string) int { return cmp.Or(cmp.Compare(totals[b], totals[a]), cmp.Compare(a, b)) }
	for _, region := range slices.SortedFunc(maps.Keys(totals), byTotal) {
		fmt.Fprintf(&report, "%-6s%12.2f\n", region, totals[region])
	}
	return checksum(report.Bytes())
}

type feed struct {
	Entries []entry `xml:"entry"`
}

type entry struct {
	ID      int      `xml:"id,attr"`
	Title   string   `xml:"title"`
	Authors []string `xml:"authors>name"`
}

//go:wasmexport xmlFeed
func xmlFeed() uint32 {
	random := newRandom()
	var sent, received feed
	for id := range 800 {
		sent.Entries = append(sent.Entries, entry{id, name(random) + " & " + name(random), []string{name(random), name(random)}})
	}
	check(xml.Unmarshal(must(xml.MarshalIndent(sent, "", " ")), &received))
	return checksum(fmt.Append(nil, received))
}

//go:wasmexport pngImage
func pngImage() uint32 {
	picture := image.NewNRGBA(image.Rect(0, 0, 240, 160))
	for y := range 160 {
		for x := range 240 {
			picture.Set(x, y, color.NRGBA{uint8(x), uint8((x*x + y*y) >> 6), uint8(x * y >> 5), 255})
		}
	}
	var file bytes.Buffer
	check(png.Encode(&file, picture))
	return checksum(file.Bytes()) ^ checksum(must(png.Decode(&file)).(*image.RGBA).Pix)
}

//go:wasmexport bigNumbers
func bigNumbers() uint32 {
	factorial := new(big.Int).MulRange(1, 5000)
	modulus := new(big.Int).Binomial(1000, 500)
	modulus.SetBit(modulus, 0, 1)
	power := new(big.Int).Exp(big.NewInt(65537), new(big.Int).Rsh(modulus, 1), modulus)
	return checksum(factorial.Add(factorial, power).Append(nil, 10))
}

//go:wasmexport tokens
func tokens() uint32 {
	random := newRandom()
	var token []byte
	for range 15000 {
		digest := sha256.Sum256(append(token, name(random)...))
		token = base64.URLEncoding.AppendEncode(token[:0], digest[:])
	}
	return checksum(token)
}
