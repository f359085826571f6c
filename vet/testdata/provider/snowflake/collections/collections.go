package collections

func MergeMaps[M ~map[K]V, K comparable, V any](all ...M) M {
	merged := make(M)
	for _, m := range all {
		for k, v := range m {
			merged[k] = v
		}
	}
	return merged
}
