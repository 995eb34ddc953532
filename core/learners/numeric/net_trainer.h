#pragma once

#include "core/learners/fold_bag.h"

namespace cawpe {

/// A network of SiLU units with a softmax output. Each layer is units x (inputs + 1), biases last.
using NetLayers = std::vector<Matrix>;

/// rows x classes. `inputs` ends in a column of ones.
Matrix netProbabilities(const NetLayers& layers, MatrixView inputs, const std::stop_token& stop);

struct NetSettings {
    int layers;
    int units;
    double rate;
    double dropout;
    double decay;
};

/// Trains a network by Adam with dropout, an epoch a step. Its answers come from a running mean of the weights, which
/// does what a falling rate would without knowing how many epochs there will be.
class NetTrainer final : public FoldTrainer {
public:
    /// The inputs, which end in a column of ones, and the labels outlive it.
    NetTrainer(MatrixView inputs, const BagRows& labelled, Partition rows, NetSettings settings, Seed seed);

    Matrix advance(Seed seed, const std::stop_token& stop) override;
    void keep() override { m_kept = m_mean; }
    const NetLayers& kept() const { return m_kept; }

private:
    /// Weights under training.
    struct Trained {
        Trained(int rows, int cols, float value = 0);
        void move(int step, double rate, double decay);

        Matrix weights;
        Matrix gradient;
        Matrix means;
        Matrix squares;
    };

    /// What a batch leaves in a layer: units x cases, over a row of ones.
    struct Signals {
        Matrix outputs;
        Matrix slopes;
        Matrix errors;
    };

    void findGradients(std::span<const int> batch, Rng& rng, const std::stop_token& stop);
    void moveWeights();
    void updateMean(float share);

    MatrixView m_inputs;
    std::span<const int> m_labels;
    Partition m_rows;
    NetSettings m_settings;
    int m_batchSize;
    int m_steps = 0;
    std::vector<Trained> m_layers;
    /// One multiplier for each input, with which the network quickly drops those that say nothing.
    Trained m_scales;
    /// The first layer's weights times those.
    Matrix m_first;
    std::vector<Signals> m_signals;
    /// Dropout's factors. Each batch takes a run of them from a random place.
    std::vector<float> m_keeps;
    NetLayers m_mean;
    NetLayers m_kept;
};

} // namespace cawpe
