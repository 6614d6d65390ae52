package certificate_test

import (
	"encoding/json"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
)

func TestAGistTellsClaimsApartAndNotSpellings(t *testing.T) {
	claims := [][]string{
		{`"game":"0.77","e":70,"p":12`, `"game":"kayles","preperiod":71,"p":12,"s":0,"method":"auto"`},
		{`"game":"0.77","e":71,"p":12`},
		{`"game":"0.77","e":70,"p":12,"outcomes":true`},
		{`"game":"0.33","e":0,"formula":"n%3"`, `"game":"S(1,2)","e":0,"formula":"(n % 3)"`},
		{`"game":"0.33","e":1,"formula":"n%3"`},
		{`"game":"0.33","e":0,"formula":"n//3"`},
		{`"game":"0.33","e":0,"formula":"[0,1,2][n%3]"`},
		{`"game":"0.33","e":0,"formula":"[0,2,1][n%3]"`},
		{`"game":"0.33","e":0,"losing":"n%3==0"`, `"game":"0.33","e":0,"losing":"n % 3 == 0"`},
		{`"game":"0.33","e":0,"losing":"n%3==1"`},
		{`"game":"S(k,2*k)","for":"k=1..","e":0,"p":"3*k"`, `"game":"{k, 2 * k}","for":"k = 1..","where":"1","e":"0","p":"3 * k"`},
		{`"game":"allbut(k,2*k)","for":"k=1..","e":0,"p":"3*k"`},
		{`"game":"S(k..2*k)","for":"k=1..","e":0,"p":"3*k"`},
		{`"game":"S(k,2*k)","for":"k=1..9","e":0,"p":"3*k"`},
		{`"game":"S(k,2*k)","for":"k=1..","where":"k>1","e":0,"p":"3*k"`},
		{`"game":"S(k,2*k)","for":"k=1..","e":0,"p":"3+k"`},
		{`"game":"S(k,2*k)","for":"k=1..","word":"(0^k 1^k 2^k)"`},
		{`"game":"S(k,2*k)","for":"k=1..","word":"(0^k 2^k 1^k)"`},
		{`"game":"0.77","for":"k=1..3","e":70,"p":"12*k"`, `"game":"kayles","for":"k=1..3","e":70,"p":"12*k"`},
		{`"game":"0.07","for":"k=1..3","e":70,"p":"12*k"`},
	}
	claimOf := map[string]int{}
	for i, spellings := range claims {
		for j, fields := range spellings {
			var c certificate.Certificate
			if err := json.Unmarshal([]byte(`{"with_pass":false,`+fields+`}`), &c); err != nil {
				t.Fatalf("%s: %v", fields, err)
			}
			gist := certificate.Gist(c.Claim)
			if earlier, isKnown := claimOf[gist]; isKnown != (j > 0) || isKnown && earlier != i {
				t.Errorf("%s has the gist %s", fields, gist)
			}
			claimOf[gist] = i
		}
	}
}
