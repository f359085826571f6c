package clients

import (
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/scheduler"
	"github.com/aws/aws-sdk-go-v2/service/scheduler/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/convert"
)

func TestAWS(t *testing.T) {
	life[scheduler.CreateScheduleInput, scheduler.GetScheduleOutput]{
		schema: fields{
			"name":                 required(schema.TypeString),
			"arn":                  output(schema.TypeString),
			"state":                optional(schema.TypeString),
			"start_date":           optional(schema.TypeString),
			"flexible_time_window": block(fields{"mode": required(schema.TypeString), "maximum_window_in_minutes": optional(schema.TypeInt)}),
		},
		nullable: []string{"state", "start_date", "flexible_time_window.maximum_window_in_minutes"},
		// The request has fields too many, and none for the output.
		requestOptions: []convert.Option{convert.Names{"arn": ""}},
		api: func(request scheduler.CreateScheduleInput) scheduler.GetScheduleOutput {
			schedule := overJSON[scheduler.GetScheduleOutput](request)
			schedule.Arn, schedule.CreationDate = new("arn:"+*request.Name), new(time.Unix(1, 0))
			if schedule.StartDate != nil {
				schedule.StartDate = new(schedule.StartDate.UTC())
			}
			return schedule
		},
		show: func(request scheduler.CreateScheduleInput) string {
			return fmt.Sprint(aws.ToString(request.Name), " ", request.State, " ", asJSON(request.StartDate), " ", asJSON(request.FlexibleTimeWindow))
		},
		stages: [3]stage{{
			"name = \"s\"\nstate = \"ENABLED\"\nstart_date = \"2027-01-02T03:00:00.000+02:00\"\nflexible_time_window {\nmode = \"FLEXIBLE\"\nmaximum_window_in_minutes = 0\n}",
			`s ENABLED "2027-01-02T03:00:00+02:00" {"Mode":"FLEXIBLE","MaximumWindowInMinutes":0}`,
		}, {
			"name = \"s\"\nstate = \"DISABLED\"\nstart_date = \"2028-01-02T03:00:00Z\"\nflexible_time_window { mode = \"OFF\" }",
			`s DISABLED "2028-01-02T03:00:00Z" {"Mode":"OFF","MaximumWindowInMinutes":null}`,
		}, {
			`name = "s"`,
			`s  null null`,
		}},
		drift: func(schedule *scheduler.GetScheduleOutput) { schedule.State = types.ScheduleStateEnabled },
	}.run(t)
}
