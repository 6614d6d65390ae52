// Write prints the licences that go into the release archives.
package main

import (
	"context"
	"log"
	"os"

	"github.com/mexcheck/mexcheck/internal/licences"
)

func main() {
	text, err := licences.Of(context.Background(), []string{"linux/amd64", "darwin/arm64", "windows/amd64"}, "./cmd/mexcheck")
	if err == nil {
		_, err = os.Stdout.Write(text)
	}
	if err != nil {
		log.Fatal(err)
	}
}
