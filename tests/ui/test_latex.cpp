#include "core/formats/table_format.h"
#include "tests/support/test_support.h"
#include "ui/figures/diagram_figures.h"
#include "ui/figures/figure_builder.h"
#include "ui/figures/plane_figures.h"
#include "ui/figures/spectrum_figures.h"
#include "ui/render/latex.h"

#include <QApplication>
#include <QRegularExpression>
#include <QStandardPaths>

namespace loewner {
namespace {

std::string findMissingLatexPrerequisite() {
    for (const char* program : {"pdflatex", "kpsewhich"}) {
        if (QStandardPaths::findExecutable(program).isEmpty()) {
            return std::format("{} is not installed.", program);
        }
    }
    return runProcess("kpsewhich", {"pgfplots.sty"}).exitStatus == 0 ? "" : "pgfplots is not installed.";
}

/// Compiles `code` with only the commands that its first line names. Returns the end of the log on failure.
QByteArray describeLatexFailure(const std::string& code) {
    static const QRegularExpression commandPattern(R"(\\\w+\{[^}]*\})");
    std::string document = "\\documentclass{article}";
    for (const QRegularExpressionMatch& command :
         commandPattern.globalMatch(QString::fromStdString(code.substr(0, code.find('\n'))))) {
        document += command.captured().toStdString();
    }
    // A missing glyph is then an error.
    document += std::format("\\tracinglostchars=3\n\\begin{{document}}\n{}\\end{{document}}", code);
    const TemporaryDirectory directory;
    const ProcessResult result =
        runProcess("pdflatex", {"-halt-on-error", "-draftmode", "-output-directory", directory.getPath(),
                                directory.writeFile("paper.tex", document)});
    return result.exitStatus == 0
               ? QByteArray()
               : "pdflatex failed: " + QByteArray::fromStdString(result.standardOutput).right(800);
}

} // namespace

class TestLatex : public QObject {
    Q_OBJECT

private slots:
    void exportedFiguresCompileWithPdflatex() {
        const auto logarithmic = ParameterValues::serialize(SpectrumFigureOptions{.isLogarithmic = true});
        const std::vector<FigureSpec> specs{
            {"spectrum", {"dog", "cat"}, logarithmic},
            {"compare", {"dog", "cat"}, logarithmic},
            {"ellipses",
             {"dog", "cat"},
             ParameterValues::serialize(EllipsesFigureOptions{.shrinkFactor = 0.5})},
            {"rules", {"dogs run", "animals move"}},
            {"diagram",
             {"small non-dogs chase cats"},
             ParameterValues::serialize(DiagramFigureOptions{.isDoubled = true})},
            {"diagram", {"the cat that dogs do not chase sleeps"}},
            {"proof", {"some dogs chase cats in the park", "all animals chase mice"}},
            {"hierarchy", {"poodle"}}};
        std::string document;
        for (const Figure& figure : FigureBuilder(getDefaultModel()).buildFigures(specs, {})) {
            document += renderLatex({&figure, 1}, {.widthMm = 110}) + "\n";
        }
        VERIFY_NO_FAILURE(describeLatexFailure(document), "The figures compile");
    }

    void anyTextCompilesInFigure() {
        const std::string text = "σκύλος собака їжак ↺ كلب كبير 犬 việt ą ρ̃ x⁻¹ \"50%_$\x01\x7f\r";
        const Chart chart{
            .x = {.label = text}, .y = {.ticks = {{0.5, text}}}, .annotations = {{{0.5, 0.5}, text}}};
        const Drawing drawing{{{.labels = {{{0, 0, 100, 20}, text}}}}};
        const std::vector<Figure> figures{{.title = text, .panels = {{chart}}, .legend = {{text}}},
                                          {.panels = {{drawing}}}};
        VERIFY_NO_FAILURE(describeLatexFailure(renderLatex(figures, {.description = text})),
                          "The figures compile");
    }

    void europeanScriptsCompileInTable() {
        ResultTable table{{"word"}, {{"σκύλος"}, {"Собака"}, {"a ⋢ b\x01"}}, {"note\r\\undefined"}};
        for (char16_t character = u' '; character <= u'ž'; ++character) {
            if (!QStringView(u"ĦħĸĿŀŉŦŧ").contains(character)) {
                table.rows.push_back({QString(character).toStdString()});
            }
        }
        VERIFY_NO_FAILURE(describeLatexFailure(formatTableAsLatex(table)), "The table compiles");
        QVERIFY(formatTableAsLatex({{"كلب"}}).starts_with("% Needs lualatex"));
    }

    void geometryFarOutsideAxesCompiles() {
        std::vector<Figure> figures;
        for (const Series::Shape shape :
             {Series::Bars, Series::HorizontalBars, Series::Line, Series::Points, Series::Area}) {
            const Chart chart{
                .x = {.range = Range{1, 1.001}},
                .y = {.isLogarithmic = shape == Series::Line, .range = Range{1, 1.5}},
                .series = {{shape, {ColorSpec::Accent}, {{1, 1.2}, {1.0005, 1e9}, {-1e9, 1e-30}}}},
                .annotations = {{{1e9, 1}, "far"}}};
            figures.push_back({.panels = {{chart}}});
        }
        VERIFY_NO_FAILURE(describeLatexFailure(renderLatex(figures, {})), "The figures compile");
    }
};

} // namespace loewner

SKIPPABLE_TEST_MAIN(loewner::TestLatex, QApplication, loewner::findMissingLatexPrerequisite())
#include "test_latex.moc"
