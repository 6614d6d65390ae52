package proof

import (
	"context"
	"fmt"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine/genus"
)

func (v *Verifier) judgeGenus(ctx context.Context, claim certificate.Genus) (Result, error) {
	result := Result{Status: Undecided, Method: GenusSearch, Engine: GenusEngine}
	symbol, err := v.solver.Genus(ctx, claim.Position)
	if reason, stoppedShort := v.options.asShortfall(err); stoppedShort {
		result.Message = string(reason)
		return result, nil
	}
	if err != nil {
		return result, err
	}
	tame := symbol.IsTame()
	result.Genus, result.Tame = symbol.String(), &tame

	check := Check{Name: "genus", OK: claim.Symbol == symbol, Detail: "the genus is " + symbol.String()}
	if !check.OK {
		result.Difference = firstDifference(claim.Symbol, symbol)
		place := "the base"
		if term := result.Difference.Term; term != nil {
			place = fmt.Sprintf("term %d of the superscript, counting from 0,", *term)
		}
		check.Detail += fmt.Sprintf(", not %s: %s is %d, not %d", claim.Symbol, place, result.Difference.Actual, result.Difference.Expected)
	}
	result.Checks = []Check{check}

	repaired := certificate.Genus{Position: claim.Position, Symbol: symbol}
	if claim.Tame != nil {
		detail := fmt.Sprintf("the position is wild: no Nim position has the genus %s", symbol)
		if tame {
			detail = fmt.Sprintf("the position is tame: %s is the genus of a Nim position", symbol)
		}
		result.Checks, repaired.Tame = append(result.Checks, Check{Name: "tame", OK: *claim.Tame == tame, Detail: detail}), new(tame)
	}

	if failed := slices.IndexFunc(result.Checks, isFailed); failed >= 0 {
		result.Status, result.Message = Refuted, result.Checks[failed].Detail
		result.Repaired = &certificate.Certificate{Claim: repaired}
		return result, nil
	}
	result.Status = Proved
	return result, nil
}

func firstDifference(claimed, actual genus.Symbol) *Difference {
	if claimed.Base() != actual.Base() {
		return &Difference{Expected: claimed.Base(), Actual: actual.Base()}
	}
	term, _ := claimed.FirstDifference(actual)
	return &Difference{Term: &term, Expected: claimed.Term(term), Actual: actual.Term(term)}
}
