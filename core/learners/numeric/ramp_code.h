#pragma once

#include "core/support/matrix.h"

#include <stop_token>

namespace cawpe {

class ModelReader;
class ModelWriter;

/// Prepares inputs for a network. Each is scaled by its quartiles and softly clipped (Holzmüller, Grinsztajn and
/// Steinwart 2024). A number also gets a ramp between each two of its quantiles (Gorishniy, Rubachev and Babenko 2022),
/// which lets the first layer bend it anywhere.
class RampCode {
public:
    /// Numbers get fewer than `ramps` each where they are very many.
    RampCode(MatrixView inputs, int ramps, const std::stop_token& stop);
    RampCode(ModelReader& in, int inputs);

    int width() const { return int(m_codes.size()); }
    /// rows x (width() + 1), with a last column of ones for the biases.
    Matrix encode(MatrixView inputs, const std::stop_token& stop) const;
    void write(ModelWriter& out) const;

private:
    struct Code {
        int input;
        float centre;
        float slope;
        bool isRamp;
    };

    std::vector<Code> m_codes;
};

} // namespace cawpe
