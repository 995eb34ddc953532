#pragma once

#include <cmath>
#include <vector>

namespace cawpe {

inline double entropyTerm(double weight)
{
    return weight > 0 ? weight * std::log2(weight) : 0;
}

/// Extends a table of entropyTerm() for whole weights up to `weight`.
inline void tabulateEntropyTerms(std::vector<double>& terms, double weight)
{
    // Terms on a common grid add up exactly, so equal cuts tie whatever the order of summing.
    while (double(terms.size()) <= weight)
        terms.push_back(std::floor(entropyTerm(double(terms.size())) * 0x1p28) * 0x1p-28);
}

} // namespace cawpe
