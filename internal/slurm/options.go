package slurm

import (
	"fmt"
	"os"
	"regexp"
	"strings"
)

// Options are a user's arguments for sbatch, with those set apart that cannot go to every job as they are.
type Options struct {
	// Warning tells of an argument that is not followed in full.
	Warning string

	others []string
	// running is the most tasks of an array that run at once, as in %4, or empty.
	running string
	// clusters lists those that the first job may go to.
	clusters string
}

// arrayVariable is read by sbatch in place of --array, and would make an array of the merge too.
const arrayVariable = "SBATCH_ARRAY_INX"

var (
	arraySyntax = regexp.MustCompile(`^([\d,:-]*)(%[1-9]\d*)?$`)
	// quietFlags matches -Q among the short options that take no value.
	quietFlags = regexp.MustCompile(`^-[HOsvWQ]*Q`)
)

// isLong matches a long option, or an abbreviation of it that sbatch takes.
func isLong(argument, option string, shortest int) bool {
	name, _, _ := strings.Cut(argument, "=")
	return len(name) >= len("--")+shortest && strings.HasPrefix("--"+option, name)
}

// valueOf returns the value of the first argument, and what follows that value.
func valueOf(args []string) (value string, rest []string) {
	name, value, hasValue := strings.Cut(args[0], "=")
	if !strings.HasPrefix(name, "--") {
		value = args[0][len("-a"):]
		hasValue = value != ""
	}
	if hasValue || len(args) == 1 {
		return value, args[1:]
	}
	return args[1], args[2:]
}

// ParseOptions checks the arguments for a sweep of so many shards, before anything is queued.
func ParseOptions(args []string, shards int) (Options, error) {
	var o Options
	array := os.Getenv(arrayVariable)
	for len(args) > 0 {
		switch argument := args[0]; {
		case isLong(argument, "array", len("ar")) || strings.HasPrefix(argument, "-a"):
			array, args = valueOf(args)
			continue
		case isLong(argument, "clusters", len("cluster")) || strings.HasPrefix(argument, "-M"):
			o.clusters, args = valueOf(args)
			continue
		case isLong(argument, "wrap", len("wr")) || isLong(argument, "test-only", len("te")):
			return o, fmt.Errorf("sbatch's %s would not queue the sweep; leave it out", argument)
		case isLong(argument, "quiet", len("qu")):
			// It would hide the job's id, and sbatch's output is not shown anyway.
		case quietFlags.MatchString(argument):
			flags := quietFlags.FindString(argument)
			if left := strings.ReplaceAll(flags, "Q", "") + argument[len(flags):]; left != "-" {
				o.others = append(o.others, left)
			}
		default:
			o.others = append(o.others, argument)
		}
		args = args[1:]
	}
	err := o.takeArray(array, shards)
	return o, err
}

// takeArray keeps the limit on running tasks. The tasks themselves are the shards.
func (o *Options) takeArray(array string, shards int) error {
	match, all := arraySyntax.FindStringSubmatch(array), allTasks(shards)
	if match == nil {
		return fmt.Errorf("expected --array=%s%%4 to run at most 4 shards at once, got %q", all, array)
	}
	tasks := match[1]
	o.running = match[2]
	switch {
	case tasks == "" || tasks == all:
	case o.running == "":
		return fmt.Errorf("--array=%s: the tasks are the %d shards, %s; --array can only limit how many run at once, as in --array=%[3]s%%4", array, shards, all)
	default:
		o.Warning = fmt.Sprintf("--array=%s is taken as %s%s, since there are %d shards", array, all, o.running, shards)
	}
	return nil
}

func allTasks(shards int) string { return fmt.Sprintf("0-%d", shards-1) }
