package coq

import "testing"

// BenchmarkOutcomes has a claim for each term of the estimates.
func BenchmarkOutcomes(b *testing.B) {
	for _, test := range []struct{ name, certificate string }{
		{"window", `{"game":"subtraction(2,5,7)","misere":true,"e":300000,"p":22}`},
		{"many moves", `{"game":"0.33333333333333333333333333333333333333333333333333","misere":true,"e":50000,"p":51}`},
		{"far move", `{"game":"subtraction(1,100001)","misere":true,"e":0,"p":2}`},
		{"all-but", `{"game":"allbut(2)","misere":true,"e":300000,"p":1}`},
		{"repeating", `{"game":"0.(003)","misere":true,"e":8000,"p":3}`},
		{"odd moves", `{"game":"0.(30)","misere":true,"e":4000,"p":2}`},
		{"zeros", `{"game":"0.156","with_pass":false,"outcomes":true,"e":3478,"p":349}`},
		{"climbing", `{"game":"0.3F","with_pass":false,"outcomes":true,"values_from":1200,"values":[1]}`},
		{"multiple", `{"game":"0.07","with_pass":false,"e":35,"losing":"n%34 in (5, 9, 21, 25, 29) or n%1000 == 1000"}`},
		{"machines", `{"game":"0.07","with_pass":false,"e":35,"losing":"n%34 in (5, 9, 21, 25, 29) or n - 1000 == 25"}`},
		{"far constant", `{"game":"0.33","misere":true,"e":0,"losing":"n%3 == 1 and n != 3000000000000"}`},
		{"quotient", `{"game":"0.77","misere":true,"e":71,"p":12}`},
		{"sums", `{"game":"0.07","misere":true,"values_from":44,"values":[1]}`},
		{"Grundy", `{"game":"grundy","misere":true,"values_from":32,"values":[1]}`},
	} {
		b.Run(test.name, func(b *testing.B) { measure(b, parse(b, test.certificate)) })
	}
}
