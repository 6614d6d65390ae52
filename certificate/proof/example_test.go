package proof_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
)

func Example() {
	table := strings.NewReader("game,with_pass,e,p\n0.77,false,70,12\n0.77,false,69,12\n0.77,false,70,0\n")
	verifier := proof.NewVerifier(proof.Options{})
	_, err := read.Stream("kayles.csv", table, read.Options{}, func(record read.Record) bool {
		if record.Err != nil {
			fmt.Println(record.Err)
			return true
		}
		result, err := verifier.Verify(context.Background(), record.Certificate)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Status, result.Checks[0].Detail)
		return true
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// proved holds for every n > 70, by Guy–Smith, since it holds through n = 154
	// refuted G(82) is 2, but the claim makes it G(70) = 6
	// kayles.csv:4: field p: must be at least 1, not 0
}
