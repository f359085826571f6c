package clients

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"google.golang.org/api/cloudtasks/v2"

	"github.com/tfvalue/tfvalue/convert"
)

func TestGoogle(t *testing.T) {
	life[*cloudtasks.Queue, *cloudtasks.Queue]{
		schema: fields{
			"name":                       required(schema.TypeString),
			"state":                      output(schema.TypeString),
			"retry_config":               block(fields{"max_attempts": optional(schema.TypeInt), "max_doublings": optional(schema.TypeInt)}),
			"stackdriver_logging_config": block(fields{"sampling_ratio": optional(schema.TypeFloat)}),
		},
		nullable: []string{"retry_config.max_attempts", "retry_config.max_doublings", "stackdriver_logging_config.sampling_ratio"},
		options:  []convert.Option{convert.OmitsZero()},
		api: func(request *cloudtasks.Queue) *cloudtasks.Queue {
			queue := overJSON[*cloudtasks.Queue](request)
			queue.State = "RUNNING"
			if logging := queue.StackdriverLoggingConfig; logging != nil && logging.SamplingRatio == 0 {
				queue.StackdriverLoggingConfig = nil
			}
			return queue
		},
		show: func(request *cloudtasks.Queue) string {
			shown := *request
			shown.State = ""
			return asJSON(shown)
		},
		stages: [3]stage{{
			"name = \"q\"\nretry_config { max_doublings = 0 }\nstackdriver_logging_config { sampling_ratio = 0 }",
			`{"name":"q","retryConfig":{"maxDoublings":0},"stackdriverLoggingConfig":{"samplingRatio":0}}`,
		}, {
			"name = \"q\"\nretry_config { max_attempts = 3 }\nstackdriver_logging_config { sampling_ratio = 0.1 }",
			`{"name":"q","retryConfig":{"maxAttempts":3},"stackdriverLoggingConfig":{"samplingRatio":0.1}}`,
		}, {
			`name = "q"`,
			`{"name":"q"}`,
		}},
		drift: func(queue **cloudtasks.Queue) { (*queue).StackdriverLoggingConfig = nil },
	}.run(t)
}
