package main

import (
	"fmt"
	"html"
	"math"
	"strings"
)

// chart draws each ratio whose target is above 1, on a logarithmic scale.
func (r *results) chart() string {
	const left, decade, decades, top, step = 280, 85, 6, 50, 20
	x := func(ratio float64) float64 { return left + decade*min(max(math.Log10(ratio), 0), decades) }
	var body strings.Builder
	y := top
	for _, row := range r.rows {
		if row.isGrowth() || row.target() <= 1 {
			continue
		}
		colour := "#3b7dd8"
		if row.ratio() < row.target() {
			colour = "#d8763b"
		}
		fmt.Fprintf(&body, `<text x="%d" y="%d" text-anchor="end">%s</text>`, left-8, y+11, html.EscapeString(row.work+", "+row.input))
		fmt.Fprintf(&body, `<rect x="%d" y="%d" width="%.0f" height="14" fill="%s"/>`, left, y, x(row.ratio())-left, colour)
		fmt.Fprintf(&body, `<path d="M%.0f %dv18" stroke="#000" stroke-width="2"/>`, x(row.target()), y-2)
		fmt.Fprintf(&body, `<text x="%.0f" y="%d">%s</text>`+"\n", x(max(row.ratio(), row.target()))+6, y+11, times(row.ratio()))
		y += step
	}
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">`+"\n", left+decade*decades+60, y+10)
	out.WriteString(`<rect width="100%" height="100%" fill="#fff"/><text x="10" y="20" font-size="14">Times faster than the fastest peer. A black line is the target; orange is a miss.</text>` + "\n")
	for i := range decades + 1 {
		ratio := math.Pow10(i)
		fmt.Fprintf(&out, `<path d="M%.0f %dV%d" stroke="#ddd"/>`, x(ratio), top-5, y)
		fmt.Fprintf(&out, `<text x="%.0f" y="%d" text-anchor="middle" fill="#666">%s</text>`+"\n", x(ratio), top-10, times(ratio))
	}
	return out.String() + body.String() + "</svg>\n"
}
