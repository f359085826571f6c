package clients

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	channelz "google.golang.org/grpc/channelz/grpc_channelz_v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

var protobufOptions = []convert.Option{
	convert.Via(
		func(n int64) (*wrapperspb.Int64Value, error) { return wrapperspb.Int64(n), nil },
		func(n *wrapperspb.Int64Value) (int64, error) { return n.Value, nil }),
	convert.Via(
		func(t time.Time) (*timestamppb.Timestamp, error) { return timestamppb.New(t), nil },
		func(t *timestamppb.Timestamp) (time.Time, error) { return t.AsTime(), t.CheckValid() }),
	convert.Via(
		func(name string) (channelz.ChannelTraceEvent_Severity, error) {
			number, ok := channelz.ChannelTraceEvent_Severity_value[name]
			if !ok {
				return 0, errors.New("no such severity")
			}
			return channelz.ChannelTraceEvent_Severity(number), nil
		},
		func(s channelz.ChannelTraceEvent_Severity) (string, error) { return s.String(), nil }),
}

// A trace has one generated message with an enum and a timestamp, and one with wrappers.
type trace struct {
	Event  *channelz.ChannelTraceEvent
	Socket *channelz.SocketData
}

func overWire[M proto.Message](m M) M {
	if !m.ProtoReflect().IsValid() {
		return m
	}
	out := m.ProtoReflect().New().Interface().(M)
	if err := proto.Unmarshal(fixture.Must(proto.Marshal(m)), out); err != nil {
		panic(err)
	}
	return out
}

func TestProtobuf(t *testing.T) {
	life[trace, trace]{
		schema: fields{
			"event":  block(fields{"description": required(schema.TypeString), "severity": optional(schema.TypeString), "timestamp": optional(schema.TypeString)}),
			"socket": block(fields{"local_flow_control_window": optional(schema.TypeInt), "remote_flow_control_window": optional(schema.TypeInt)}),
		},
		nullable: []string{"event.severity", "event.timestamp", "socket.local_flow_control_window", "socket.remote_flow_control_window"},
		options:  protobufOptions,
		api:      func(request trace) trace { return trace{overWire(request.Event), overWire(request.Socket)} },
		show: func(request trace) string {
			return fmt.Sprint(request.Event.Severity, " ", asJSON(request.Event.Timestamp), " ", asJSON(request.Socket))
		},
		stages: [3]stage{{
			"event {\ndescription = \"d\"\nseverity = \"CT_ERROR\"\ntimestamp = \"1970-01-01T02:00:01.000+02:00\"\n}\nsocket { local_flow_control_window = 0 }",
			`CT_ERROR {"seconds":1} {"local_flow_control_window":{}}`,
		}, {
			"event {\ndescription = \"d\"\ntimestamp = \"1970-01-01T00:00:02Z\"\n}\nsocket { remote_flow_control_window = 5 }",
			`CT_UNKNOWN {"seconds":2} {"remote_flow_control_window":{"value":5}}`,
		}, {
			`event { description = "d" }`,
			`CT_UNKNOWN null null`,
		}},
		drift: func(held *trace) { held.Event.Severity = channelz.ChannelTraceEvent_CT_INFO },
	}.run(t)
}
