package rewritten

func init() { helperOfOtherBuild([]any{}) }
