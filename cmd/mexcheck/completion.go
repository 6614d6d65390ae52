package main

import (
	"io"

	"github.com/alecthomas/kong"
	"github.com/posener/complete"
	"github.com/willabides/kongplete"

	"github.com/mexcheck/mexcheck/engine"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (*completionCommand) Help() string {
	return `It changes no file. To have the Tab key complete commands, flags and games, add one of these lines to ~/.bashrc, ~/.zshrc or ~/.config/fish/config.fish:

    eval "$(mexcheck completion bash)"
    eval "$(mexcheck completion zsh)"
    mexcheck completion fish | source`
}

// completeArgument is how a shell asks for completions. The library would go by the variable
// COMP_LINE alone, and so let a stray one make any command exit 0.
const completeArgument = "__complete"

const bashCompletion = "complete -o default -C 'mexcheck " + completeArgument + "' mexcheck\n"

// Each shell completes file names itself.
var completionScripts = map[string]string{
	"bash": bashCompletion,
	"zsh":  "(( $+functions[compdef] )) || { autoload -U compinit && compinit }\nautoload -U +X bashcompinit && bashcompinit\n" + bashCompletion,
	"fish": `function __mexcheck_complete
    set -l line (commandline -cp)
    COMP_LINE="$line" mexcheck ` + completeArgument + `
end
complete -c mexcheck -a '(__mexcheck_complete)'
`,
}

func (c *completionCommand) Run(env *environment) error {
	_, err := io.WriteString(env.Stdout, completionScripts[c.Shell])
	return err
}

// printCompletions answers for the line in COMP_LINE.
func printCompletions(parser *kong.Kong) {
	kongplete.Complete(parser, kongplete.WithPredictors(map[string]complete.Predictor{
		"game":      complete.PredictSet(engine.UsualNames()...),
		"pass-rule": complete.PredictSet(string(engine.HeapPass), string(engine.OneTimePass)),
		"terms":     complete.PredictSet("values", "losing"),
		"brackets":  complete.PredictSet("pattern", "repeat"),
	}))
}
