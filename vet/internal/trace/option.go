package trace

import (
	"github.com/tfvalue/tfvalue/vet/internal/fit"
	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

// Options are the convert.Options of a use.
type Options struct {
	fit.Rules
	Mentions []Text // the keys of its Names, and the fields of its OmitsZero
}

// An option is a convert.Option other than Names.
type option struct {
	via     *fit.Via
	omitted []Text
}

func (*option) isThing() {}

// via is convert.Via.
func via(args arguments) value {
	through, throughKnown := nth(args.types, 0)[0].(goType)
	field, fieldKnown := nth(args.types, 1)[0].(goType)
	if !throughKnown || !fieldKnown || field.Param != 0 {
		return unknown
	}
	return value{&option{via: &fit.Via{Through: through.Type, Field: field.Type}}}
}

// omitsZero is convert.OmitsZero.
func (m *machine) omitsZero(args arguments) value {
	fields := value{m.newList(args.values)}
	if args.spread {
		fields = args.at(0)
	}
	omitted, _ := texts(fields, ir.Mark{})
	return value{&option{omitted: omitted}}
}

// optionsOf returns the options that the use is given, and whether they are all known.
func optionsOf(use *ir.Use, args arguments) (options Options, known bool) {
	options.Reads, options.Names, known = !isWrite(use), make(map[string]string), true
	if use.Options == 0 {
		return options, true
	}
	given := args.values[use.Options-1:]
	if args.spread {
		entries, rest := elements(given[0])
		given, known = nil, rest == nil
		for _, e := range entries {
			given, known = append(given, e.value), known && !e.maybe
		}
	}
	for _, v := range given {
		for _, t := range v {
			known = options.add(t) && len(v) == 1 && known
		}
	}
	return options, known
}

// add adds the option t, and reports whether all of it is known.
func (o *Options) add(t thing) bool {
	if other, ok := t.(*option); ok {
		o.Mentions = append(o.Mentions, other.omitted...)
		if other.via != nil {
			o.Vias = append(o.Vias, *other.via)
		}
		return true
	}
	entries, rest := elements(value{t})
	known := rest == nil
	for _, e := range entries {
		from := located(e.key, ir.Mark{})
		to, isText := e.value.text()
		o.Names[from.Value], o.Mentions = to.string, append(o.Mentions, from)
		known = known && isText && !e.maybe
	}
	return known
}
