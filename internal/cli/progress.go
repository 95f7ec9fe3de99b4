package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"toposweep/explorer"
	"toposweep/internal/review"
)

const (
	barSteps  = 1000
	redraw    = 200 * time.Millisecond
	logPeriod = 30 * time.Second
)

// progress shows a sweep's stages: as a bar on a terminal, and as a plain line now and then in a log.
type progress struct {
	w        io.Writer
	terminal bool
	quit     chan struct{}

	mutex   sync.Mutex
	state   explorer.Progress
	started time.Time
	bar     *progressbar.ProgressBar
}

func startProgress(w io.Writer) *progress {
	file, ok := w.(*os.File)
	p := &progress{w: w, terminal: ok && term.IsTerminal(int(file.Fd())), quit: make(chan struct{})}
	period := logPeriod
	if p.terminal {
		period = redraw
	}
	// Drawn by the clock, since one large shape can take a while.
	go func() {
		for ticks := time.Tick(period); ; {
			select {
			case <-ticks:
				p.mutex.Lock()
				p.draw()
				p.mutex.Unlock()
			case <-p.quit:
				return
			}
		}
	}()
	return p
}

func (p *progress) update(state explorer.Progress) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if state.Stage == p.state.Stage && state.Round == p.state.Round {
		p.state = state
		return
	}
	p.endStage()
	p.state, p.started = state, time.Now()
	if p.terminal {
		p.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(p.w), progressbar.OptionSetWidth(20),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	}
	p.draw()
}

func (p *progress) stop() {
	close(p.quit)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.endStage()
}

func (p *progress) endStage() {
	p.draw()
	if p.bar != nil {
		fmt.Fprintln(p.w)
	}
	p.state, p.bar = explorer.Progress{}, nil
}

func (p *progress) draw() {
	if p.state.Stage == "" {
		return
	}
	line := progressLine(p.state, time.Since(p.started))
	if p.bar == nil {
		fmt.Fprintf(p.w, "%3.0f%% %s\n", 100*p.state.Share, line)
		return
	}
	p.bar.Describe(line)
	_ = p.bar.Set(int(p.state.Share * barSteps)) // progress that cannot be shown is no reason to stop
}

func progressLine(state explorer.Progress, elapsed time.Duration) string {
	// Before this share is done, the pace says too little.
	const enough = 0.03
	stage := state.Stage
	if state.Round > 0 {
		stage += fmt.Sprintf(", round %d:", state.Round)
	}
	line := fmt.Sprintf("%s %s of %s, %v", stage, review.Text(int64(state.Done)), review.Count(state.Designs, "design"), elapsed.Round(time.Second))
	if state.Share >= enough && state.Share < 1 {
		line += fmt.Sprintf(", about %v left", roughly(time.Duration(float64(elapsed)*(1-state.Share)/state.Share)))
	}
	return line
}

// roughly rounds an estimate to about two digits.
func roughly(d time.Duration) time.Duration {
	switch {
	case d > 10*time.Minute:
		return d.Round(time.Minute)
	case d > time.Minute:
		return d.Round(10 * time.Second)
	}
	return max(time.Second, d.Round(time.Second))
}
