package genus

import (
	"strings"

	"github.com/mexcheck/mexcheck/engine"
)

// Game is any game that an [engine.Code] names. The zero Game is Nim.
type Game struct {
	coded bool // it is not Nim
	code  engine.Code
}

var nim, _ = engine.ParseCode("nim")

// GameOf returns the game with a code.
func GameOf(code engine.Code) Game {
	if code == nim {
		return Game{}
	}
	return Game{true, code}
}

// ParseGame reads a game as [engine.ParseCode] does, but allows space around it.
func ParseGame(text string) (Game, error) {
	code, err := engine.ParseCode(strings.TrimSpace(text))
	if err != nil {
		return Game{}, err
	}
	return GameOf(code), nil
}

// Code is the inverse of [GameOf].
func (g Game) Code() engine.Code {
	if !g.coded {
		return nim
	}
	return g.code
}

// String is the game's one spelling.
func (g Game) String() string {
	if !g.coded {
		return "nim"
	}
	return g.code.String()
}

// MarshalText gives the text of [Game.String].
func (g Game) MarshalText() ([]byte, error) { return []byte(g.String()), nil }
