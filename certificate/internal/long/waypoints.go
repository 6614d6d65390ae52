package long

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/engine/fast"
)

// Format is the version that this package reads and writes.
const Format = 1

// MostBytes bounds a file, and its values once they are unpacked.
const MostBytes = 256 << 20

// Route is the waypoints of one game, as a file that SPEC.md describes holds them. Nothing in it is trusted.
type Route struct {
	Game engine.Code
	fast.Route
	Hint *certificate.Relation // the least form, if the run that saved them found it
}

// heading is a route's first line.
type heading struct {
	Format int    `json:"mexcheck_waypoints"`
	Game   string `json:"game"`
	Mask   uint16 `json:"mask"`
	Swaps  bool   `json:"swaps"`
	Reach  int64  `json:"reach"`
	Span   int    `json:"span"`
	Count  int    `json:"count"`
	E      int64  `json:"e,omitzero"`
	P      int64  `json:"p,omitzero"`
}

type line struct {
	Heap   int64  `json:"heap"`
	Values []byte `json:"values"` // deflated: the low byte of each, and then any high bytes
}

// Append adds a route, which has a waypoint or more, to a file's text.
func (s Route) Append(text []byte) []byte {
	// Nothing here can fail: the types are plain, and the writers are buffers.
	add := func(value any) {
		encoded, _ := json.Marshal(value)
		text = append(append(text, encoded...), '\n')
	}
	h := heading{Format: Format, Game: s.Game.String(), Mask: s.Mask, Swaps: s.Swaps, Reach: s.Reach, Span: s.Waypoints[0].Len(), Count: len(s.Waypoints)}
	if s.Hint != nil {
		h.E, h.P = s.Hint.E, s.Hint.P
	}
	add(h)
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.HuffmanOnly)
	for _, w := range s.Waypoints {
		packed.Reset()
		packer.Reset(&packed)
		packer.Write(slices.Concat(w.Bytes...))
		packer.Close()
		add(line{w.Last(), packed.Bytes()})
	}
	return text
}

// Digest stands for a file's routes however their text is spaced or packed.
func (s Route) Digest() string {
	hash := sha256.New()
	fmt.Fprintln(hash, s.Game.String(), s.Mask, s.Swaps, s.Reach)
	for _, w := range s.Waypoints {
		fmt.Fprintln(hash, w.Last(), w.Len(), len(w.Bytes))
		hash.Write(slices.Concat(w.Bytes...))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// Parse checks a file's form, and returns its routes.
func Parse(text []byte) (routes []Route, err error) {
	if len(text) > MostBytes {
		return nil, errTooLarge
	}
	r := reader{decoder: jsontext.NewDecoder(bytes.NewBuffer(text)), room: MostBytes}
	for {
		s, err := r.route()
		switch {
		case err == io.EOF:
			return routes, nil
		case err != nil:
			return nil, err
		case slices.ContainsFunc(routes, func(other Route) bool { return other.Game == s.Game }):
			return nil, fmt.Errorf("it has the waypoints of %.40s twice", s.Game.Name())
		}
		routes = append(routes, s)
	}
}

var errTooLarge = fmt.Errorf("it holds more than %d MiB", MostBytes>>20)

type reader struct {
	decoder  *jsontext.Decoder
	unpacker io.ReadCloser
	room     int
}

func (r *reader) route() (s Route, err error) {
	value, err := r.decoder.ReadValue()
	if err == io.EOF {
		return s, err
	}
	var version struct {
		Format int `json:"mexcheck_waypoints"`
	}
	var h heading
	switch {
	case err != nil || json.Unmarshal(value, &version) != nil || version.Format == 0:
		return s, errors.New("it is not a file that --save-waypoints wrote, or has more waypoints than it says")
	case version.Format != Format:
		return s, fmt.Errorf("its format is %d, and this version of mexcheck reads only format %d", version.Format, Format)
	}
	if err := json.Unmarshal(value, &h, json.RejectUnknownMembers(true)); err != nil {
		return s, fmt.Errorf("a heading is malformed: %w", err)
	}
	if s.Game, err = engine.ParseCode(h.Game); err != nil {
		return s, err
	}
	if h.Span < 1 || h.Count < 1 {
		return s, errors.New("a heading's span and count must be at least 1")
	}
	if s.Route = (fast.Route{Mask: h.Mask, Swaps: h.Swaps, Reach: h.Reach}); h.P > 0 && h.E >= 0 {
		s.Hint = &certificate.Relation{E: h.E, P: h.P}
	}
	for i := range h.Count {
		w, err := r.waypoint(h.Span)
		if err != nil {
			return s, fmt.Errorf("segment %d of %.40s has no waypoint to end at: %w", i+1, s.Game.Name(), err)
		}
		s.Waypoints = append(s.Waypoints, w)
	}
	return s, nil
}

func (r *reader) waypoint(span int) (engine.Block, error) {
	var l line
	if err := json.UnmarshalDecode(r.decoder, &l, json.RejectUnknownMembers(true)); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return engine.Block{}, errors.New("the file is cut short")
	} else if err != nil {
		return engine.Block{}, err
	}
	if span > r.room/2 {
		return engine.Block{}, errTooLarge
	}
	if packed := bytes.NewReader(l.Values); r.unpacker == nil {
		r.unpacker = flate.NewReader(packed)
	} else {
		r.unpacker.(flate.Resetter).Reset(packed, nil)
	}
	values, err := io.ReadAll(io.LimitReader(r.unpacker, int64(2*span+1)))
	if r.room -= len(values); err != nil || len(values) != span && len(values) != 2*span {
		return engine.Block{}, fmt.Errorf("its values are not %d, packed", span)
	}
	if l.Heap < int64(span) {
		return engine.Block{}, fmt.Errorf("its heap is below %d", span)
	}
	return engine.Block{First: l.Heap - int64(span) + 1, Bytes: slices.Collect(slices.Chunk(slices.Clone(values), span))}, nil
}
