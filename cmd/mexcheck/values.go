package main

import (
	"bufio"
	"fmt"

	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
)

type valuesCommand struct {
	Game     string `arg:"" help:"An octal or hexadecimal code, such as 0.77."`
	Last     int    `arg:"" name:"n" help:"The last heap."`
	WithPass bool   `help:"Print the values of the heap that carries the pass."`
	From     int    `placeholder:"N" help:"The first heap to print (default: 0)."`
	Engine   string `enum:"auto,reference,fast" default:"auto" help:"What computes the values: ${enum}."`
}

func (c *valuesCommand) Run(env *environment) error {
	code, err := engine.ParseCode(c.Game)
	if err != nil {
		return exitError{exitUsage, err}
	}
	if c.From < 0 || c.From > c.Last {
		return usageError("there is no heap from %d to %d", c.From, c.Last)
	}
	var values engine.Engine = fast.New(code, fast.Options{})
	if c.Engine == "reference" {
		values = engine.NewReference(code)
	}
	v, err := values.Values(env.ctx, c.WithPass, c.Last)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(env.stdout)
	for n := c.From; n <= c.Last; n++ {
		fmt.Fprintln(out, n, v[n])
	}
	return out.Flush()
}
