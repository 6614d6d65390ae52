package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

type object = map[string]any

// connection speaks WebDriver BiDi: https://www.w3.org/TR/webdriver-bidi/.
type connection struct {
	socket  *websocket.Conn
	lastID  atomic.Int64
	waiting sync.Map      // from a command's id to the channel for its reply
	ended   chan struct{} // closed after the last event
}

// message is a reply if it has an ID, and otherwise an event.
type message struct {
	ID                     int64
	Method, Error, Message string
	Params, Result         json.RawMessage
}

var errRefused = errors.New("the browser refused")

// dial connects to a browser. Each event is handled before any reply that follows it.
func dial(address string, handle func(event message)) (*connection, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, address, nil)
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1)
	c := &connection{socket: socket, ended: make(chan struct{})}
	go func() {
		defer close(c.ended)
		for {
			var m message
			if wsjson.Read(context.Background(), socket, &m) != nil {
				return
			}
			if reply, ok := c.waiting.LoadAndDelete(m.ID); ok {
				reply.(chan message) <- m
			} else {
				handle(m)
			}
		}
	}()
	return c, nil
}

func (c *connection) close() {
	c.socket.CloseNow()
	<-c.ended
}

// send gives a command, and decodes its result.
func (c *connection) send(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	id, reply := c.lastID.Add(1), make(chan message, 1)
	c.waiting.Store(id, reply)
	if err := wsjson.Write(ctx, c.socket, object{"id": id, "method": method, "params": params}); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	select {
	case m := <-reply:
		if m.Error != "" {
			return fmt.Errorf("%w %s: %s: %s", errRefused, method, m.Error, m.Message)
		}
		return json.Unmarshal(m.Result, result)
	case <-c.ended:
		return fmt.Errorf("%s: the browser has gone", method)
	case <-ctx.Done():
		return fmt.Errorf("%s: %w", method, ctx.Err())
	}
}

// remoteValue is a value of JavaScript, as the protocol sends it.
type remoteValue struct {
	Type, SharedID string
	Value          json.RawMessage
}

// MarshalJSON gives the value itself, or null for what JSON cannot hold.
func (v remoteValue) MarshalJSON() ([]byte, error) {
	switch v.Type {
	case "string", "number", "boolean":
		if v.Type == "number" && string(v.Value) == `"-0"` {
			return []byte("0"), nil
		}
		return v.Value, nil
	case "array":
		var items []remoteValue
		if err := json.Unmarshal(v.Value, &items); err != nil {
			return nil, err
		}
		return json.Marshal(items)
	case "object":
		var pairs [][2]json.RawMessage
		err := json.Unmarshal(v.Value, &pairs)
		fields := map[string]remoteValue{}
		for _, pair := range pairs {
			var name string
			var field remoteValue
			err = errors.Join(err, json.Unmarshal(pair[0], &name), json.Unmarshal(pair[1], &field))
			fields[name] = field
		}
		if err != nil {
			return nil, err
		}
		return json.Marshal(fields)
	}
	return []byte("null"), nil
}
