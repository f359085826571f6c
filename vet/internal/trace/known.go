package trace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// known applies the rule for a function that is known by name. A method has its
// receiver as the first argument.
func (m *machine) known(name string, args arguments) ([]value, bool) {
	var result value
	switch name {
	case "append":
		result = m.appended(args)
	case "delete":
		m.remove(args.at(0), args.at(1))
	case "maps.Copy", "golang.org/x/exp/maps.Copy", "maps.Insert":
		m.copyInto(args.at(0), args.at(1))
	case "maps.Clone", "golang.org/x/exp/maps.Clone":
		result = m.clone(args.at(0))
	case "slices.Clone", "slices.Concat":
		if args.spread {
			return nil, false
		}
		result = m.concatenate(args.values...)
	case "maps.All", "slices.All":
		result = args.at(0)
	case "maps.Collect":
		collected := value{m.newObject("")}
		m.copyInto(collected, args.at(0))
		result = collected
	case "slices.Backward":
		result = m.concatenate(args.at(0))
		for _, list := range result.objects() {
			slices.Reverse(list.entries)
			list.varies = true // its indexes no longer count from the front
		}
	case "sync.OnceValue", "sync.OnceValues":
		result = args.at(0)
	case "fmt.Sprintf":
		result = sprintf(args)

	case ir.Schema + ".Resource.SchemaMap":
		result = m.schemaMaps(args.at(0))
	case ir.Schema + ".Resource.Data", ir.Schema + ".Resource.TestResourceData":
		result = m.scratchData(args.at(0))
	case ir.Schema + ".TestResourceDataRaw":
		r := m.newObject(ir.Schema + ".Resource")
		r.put(text{string: "Schema"}, args.at(1), true)
		result = m.scratchData(value{r})
	case ir.Schema + ".Resource.CoreConfigSchema", ir.Schema + ".HashResource":
		// The resource is not put to use. It is often an old version, kept for an upgrader.
	case ir.CustomDiff + ".All", ir.CustomDiff + ".Sequence", ir.CustomDiff + ".If":
		result = m.customDiff(nil, name, args)
	case ir.Validation + ".IntAtLeast", ir.Validation + ".IntBetween", ir.Validation + ".FloatAtLeast", ir.Validation + ".FloatBetween",
		ir.Validation + ".StringLenBetween":
		if isPositive(args.at(0)) {
			result = value{nonZeroToken}
		}
	case ir.Validation + ".StringInSlice":
		choices, complete := texts(args.at(0), ir.Mark{})
		if complete && !slices.ContainsFunc(choices, func(choice Text) bool { return choice.Value == "" }) {
			result = value{nonZeroToken}
		}
	case ir.Validation + ".All":
		if slices.ContainsFunc(args.values, refusesZero) {
			result = value{nonZeroToken}
		}
	case ir.Validation + ".ToDiagFunc":
		result = args.at(0)

	case ir.SDKv2 + ".Input", ir.SDKv2 + ".Config", ir.SDKv2 + ".Plan", ir.SDKv2 + ".State":
		result = wholeViews(args.at(0))
	case ir.Schema + ".ResourceData.GetRawConfig", ir.Schema + ".ResourceData.GetRawPlan", ir.Schema + ".ResourceData.GetRawState",
		ir.Schema + ".ResourceDiff.GetRawConfig", ir.Schema + ".ResourceDiff.GetRawPlan", ir.Schema + ".ResourceDiff.GetRawState":
		result = wholeViews(args.at(0))
	case ir.Library + ".Block.Value", ir.Value + ".Optional.Get", ir.Value + ".Optional.OrZero", ir.Value + ".Optional.Ptr":
		result = onlyViews(args.at(0))
	case ir.Library + ".Block.Key", ir.Value + ".Optional.IsNull", ir.Value + ".Optional.IsUnknown":
	case ir.Schema + ".ResourceData.State", ir.Schema + ".ResourceData.Get", ir.Schema + ".ResourceData.GetOk",
		ir.Schema + ".ResourceData.GetOkExists", ir.Schema + ".ResourceData.GetChange",
		ir.Schema + ".ResourceData.GetRawConfigAt", ir.Schema + ".ResourceDiff.GetRawConfigAt":
		m.show(wholeViews(args.at(0))) // it may read anything: a method value makes no use, and a cty.Path is not followed
	case ir.Convert + ".Via":
		result = via(args)
	case ir.Convert + ".OmitsZero":
		result = m.omitsZero(args)
	case ir.SDKv2 + ".NewServer":
		m.serve(args.at(0), args.at(1))
	default:
		return m.knownOfSets(name, args)
	}
	return []value{result}, true
}

func (m *machine) appended(args arguments) value {
	if len(args.values) == 0 {
		return unknown
	}
	if args.spread {
		return m.concatenate(args.values...)
	}
	return m.concatenate(args.at(0), value{m.newList(args.values[1:])})
}

func (m *machine) copyInto(destination, source value) {
	entries, rest := elements(source)
	for _, e := range entries {
		outer := m.region
		if e.maybe {
			m.region = m.tick()
		}
		m.store(destination, value{e.key}, e.value)
		m.region = outer
		for _, o := range destination.objects() {
			o.noteWrite(value{e.key}, e.writes)
		}
	}
	if rest != nil {
		m.store(destination, unknown, rest)
	}
}

// sprintf formats a path such as "rule.%d.port", with 0 for an index that varies.
func sprintf(args arguments) value {
	format, ok := args.at(0).text()
	if !ok || args.spread {
		return unknown
	}
	pieces := strings.Split(format.string, "%")
	out := value{text{string: pieces[0]}}
	for i, piece := range pieces[1:] {
		switch {
		case strings.HasPrefix(piece, "d") && strings.HasSuffix(pieces[i], "."):
			out = concat(out, value{text{string: "0" + piece[1:], guessed: true}})
		case strings.HasPrefix(piece, "s") && !args.at(i+1).isZero():
			out = concat(concat(out, args.at(i+1)), value{text{string: piece[1:]}})
		default:
			return unknown
		}
	}
	return out
}

func isPositive(v value) bool {
	number, ok := v[0].(literal)
	if !ok || len(v) != 1 {
		return false
	}
	numerator, _, _ := strings.Cut(string(number), "/")
	n, err := strconv.ParseFloat(numerator, 64)
	return err == nil && n > 0
}

// customDiff returns the function that one of package customdiff builds: it
// makes the uses of the call n, and calls the functions among args.
func (m *machine) customDiff(n *ir.Node, name string, args arguments) value {
	functions := args.values
	if args.spread {
		entries, rest := elements(args.at(0))
		functions = []value{rest}
		for _, e := range entries {
			functions = append(functions, e.value)
		}
	}
	if n != nil {
		functions = functions[1:]
	}
	rule := func(given arguments) []value {
		d := given.at(1)
		if n != nil {
			m.show(m.visit(Visit{Use: n.Uses[0]}, d, args.at(0)))
		}
		outer := m.context
		for _, f := range functions {
			m.callEach(nil, f, arguments{values: []value{unknown, d}, open: true})
			if strings.HasPrefix(name, ir.CustomDiff+".If") {
				m.doubt = always // the rest runs only if that said so
			}
		}
		m.context = outer
		return nil
	}
	return value{&closure{rule: rule}}
}

func wholeViews(v value) value {
	var views value
	for _, t := range v {
		if d, ok := t.(*data); ok {
			views = join(views, value{view{data: d, place: model.Root(d.binding.View)}})
		} else {
			views = join(views, unknown)
		}
	}
	return views
}

// onlyViews returns the views in v, and unknown for all else.
func onlyViews(v value) value {
	var out value
	for _, t := range v {
		if _, ok := t.(view); !ok {
			t = unknownToken
		}
		out = join(out, value{t})
	}
	return out
}
