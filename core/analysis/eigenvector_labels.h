#pragma once

#include "core/model/model.h"
#include "core/syntax/phrase.h"

namespace loewner {

struct Eigensystem;

/// An eigenvector, described by instances and named dimensions.
struct LabeledEigenvector {
    struct Component {
        std::string dimensionName;
        double coefficient = 0;
    };

    /// In the order of its eigensystem, from 0.
    std::size_t index = 0;
    double eigenvalue = 0;
    /// The instances with the largest loadings, descending.
    std::vector<std::string> words;
    /// The largest components, by descending magnitude. Empty unless the model names its dimensions.
    std::vector<Component> components;
};

/// Labels the eigenvectors at `indices` with words from `instances`.
std::vector<LabeledEigenvector> labelEigenvectors(const Model& model, const Eigensystem& system,
                                                  std::span<const std::size_t> indices,
                                                  std::span<const Instance> instances);

/// The union of the instances of all words of `phrase`.
std::vector<Instance> collectInstances(const Model& model, const Phrase& phrase);

} // namespace loewner
