// This file has no declarations.

package rewritten
