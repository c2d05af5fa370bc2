#pragma once

#include "core/base/registry.h"
#include "core/model/model.h"
#include "ui/render/figure.h"

#include <functional>

namespace loewner {

/// A kind of figure that `loewner export` and a saved project can name. To add one, define its factory beside
/// its builder, and list the factory in figure_registry.cpp.
struct FigureKind {
    std::string name;
    /// The placeholders of the positional arguments: "PHRASE".
    std::vector<std::string> argumentNames;
    /// Whether the last argument can be repeated.
    bool isVariadic = false;
    std::string summary;
    /// The parameters that `build` reads, apart from FigureStyleOptions.
    ParameterDescriptors descriptors;
    /// Runs the analysis and builds the figure. The spec has a valid argument count.
    std::function<Figure(const ModelPtr&, const FigureSpec&, const TaskContext&)> build;

    static const Registry<FigureKind>& getRegistry();
    /// "PHRASE PHRASE", "WORD…"
    std::string formatArguments() const;
    std::string formatHelp() const;
};

/// An unknown kind or an invalid argument count is a UsageError.
const FigureKind& getFigureKind(const FigureSpec& spec);

/// The parameters of the page, the style and every kind. The help of a kind's parameter is prefixed with the
/// names of the kinds that read it.
ParameterDescriptors getFigureDescriptors();

/// Whether both figures plot the same quantities, so that the zoom ranges of one are valid for the other.
bool haveSameAxes(const FigureSpec& first, const FigureSpec& second);

} // namespace loewner
