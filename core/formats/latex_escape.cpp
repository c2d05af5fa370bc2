#include "core/formats/latex_escape.h"

#include "core/formats/text_safety.h"

#include <QRegularExpression>

#include <format>
#include <map>
#include <optional>

namespace loewner {
namespace {

constexpr std::string_view cyrillicGlyphMacro = R"(\LoewnerCyrillic)";

/// Empty if TeX's base fonts lack a character.
using LatexCode = std::optional<std::string>;

std::string escapeAsciiCharacter(char character) {
    static const std::map<char, std::string_view> replacements{
        {'\\', R"(\textbackslash{})"},
        {'~', R"(\textasciitilde{})"},
        {'^', R"(\textasciicircum{})"},
        {'<', R"(\textless{})"},
        {'>', R"(\textgreater{})"},
        {'|', R"(\textbar{})"},
        {'`', R"(\textasciigrave{})"},
        {'"', R"(\UseTextSymbol{T1}{\textquotedbl})"},
        {'[', "{[}"},
        {']', "{]}"},
        {'*', "{*}"},
    };
    if (const auto replacement = replacements.find(character); replacement != replacements.end()) {
        return std::string(replacement->second);
    }
    return std::format("{}{}", std::string_view("#$%&_{}").contains(character) ? "\\" : "", character);
}

/// The math-mode code of a Greek letter or a symbol.
LatexCode findMathSymbol(QChar character) {
    static const QStringList entries =
        QString(
            R"(α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu )"
            R"(ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega Α\mathrm{A} )"
            R"(Β\mathrm{B} Γ\Gamma Δ\Delta Ε\mathrm{E} Ζ\mathrm{Z} Η\mathrm{H} Θ\Theta Ι\mathrm{I} Κ\mathrm{K} )"
            R"(Λ\Lambda Μ\mathrm{M} Ν\mathrm{N} Ξ\Xi Ο\mathrm{O} Π\Pi Ρ\mathrm{P} Σ\Sigma Τ\mathrm{T} Υ\Upsilon )"
            R"(Φ\Phi Χ\mathrm{X} Ψ\Psi Ω\Omega ⊑\sqsubseteq ⊒\sqsupseteq ⊆\subseteq ⊙\odot ⊗\otimes ⊕\oplus −- )"
            R"(√\surd ¬\neg ≥\geq ≤\leq ≈\approx ≡\equiv →\to ←\gets ↔\leftrightarrow ↦\mapsto ↑\uparrow )"
            R"(↓\downarrow ⇒\Rightarrow ⊨\models ⊥\bot ∧\wedge ∨\vee ∈\in ∞\infty ‖\| ⟦[\![ ⟧]\!] ⟨\langle )"
            R"(⟩\rangle ⁄/)")
            .split(u' ');
    const auto entry =
        std::ranges::find(entries, character, [](const QString& text) { return text.front(); });
    return entry == entries.end() ? std::nullopt : LatexCode(entry->mid(1).toStdString());
}

/// A glyph of the font wncyr, which is part of every TeX installation, unlike the fonts of the T2A encoding.
LatexCode findCyrillicGlyph(QChar character) {
    // Each letter's index is its code in the OT2 encoding.
    constexpr QStringView lettersByCode = u"ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁѴѲЅЯюжйёѵѳѕя...Ѣ.......ѣ...................."
                                          u".АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ...ЬЪ.абцдефгхијклмнопчрстувщшыз...ьъ";
    const qsizetype code = lettersByCode.indexOf(character);
    return code < 0 ? std::nullopt : LatexCode(std::format("{}{{{}}}", cyrillicGlyphMacro, code));
}

/// LaTeX accepts most characters up to U+017F as they are.
LatexCode findLatinCharacter(QChar character) {
    const std::string text = QString(character).toStdString();
    if (QStringView(u"«»‹›‚„ÐðÞþĄąĐđĘęĮįŊŋŲų").contains(character)) {
        return std::format(R"({{\fontencoding{{T1}}\selectfont {}}})", text);
    }
    const bool isDefined = character.unicode() <= u'ž' ? !QStringView(u"ĦħĸĿŀŉŦŧ").contains(character)
                                                       : QStringView(u"–—‘’“”†‡•…‰€№™").contains(character);
    return isDefined ? LatexCode(text) : std::nullopt;
}

/// `base` is an ASCII letter, or has a math symbol. `marks` are combining characters.
LatexCode formatAccentedCharacter(QChar base, QStringView marks) {
    static const std::map<char16_t, std::pair<std::string_view, std::string_view>> textAndMathAccents{
        {0x300, {"`", "grave"}}, {0x301, {"'", "acute"}},         {0x302, {"^", "hat"}},
        {0x303, {"~", "tilde"}}, {0x304, {"=", "bar"}},           {0x306, {"u", "breve"}},
        {0x307, {".", "dot"}},   {0x308, {"\"", "ddot"}},         {0x30c, {"v", "check"}},
        {0x323, {"d", ""}},      {0x326, {"textcommabelow", ""}}, {0x338, {"", "not"}},
    };
    const LatexCode mathSymbol = findMathSymbol(base);
    // Text accents do not stack.
    if (!mathSymbol && (!base.isLetter() || base.unicode() > u'z' || marks.size() != 1)) {
        return std::nullopt;
    }
    std::string code = mathSymbol.value_or(std::string(1, base.toLatin1()));
    for (const QChar mark : marks) {
        const auto accents = textAndMathAccents.find(mark.unicode());
        const std::string_view accent = accents == textAndMathAccents.end() ? ""
                                        : mathSymbol                        ? accents->second.second
                                                                            : accents->second.first;
        if (accent.empty()) {
            return std::nullopt;
        }
        code = std::format("\\{}{{{}}}", accent, code);
    }
    return mathSymbol ? std::format("${}$", code) : code;
}

/// `cluster` is a character with its combining marks, in NFC.
LatexCode formatLatexCluster(const QString& cluster) {
    if (cluster.size() == 1) {
        const QChar character = cluster.front();
        if (character.unicode() <= u'~') {
            return escapeAsciiCharacter(character.toLatin1());
        }
        if (const LatexCode symbol = findMathSymbol(character)) {
            return std::format("${}$", *symbol);
        }
        if (LatexCode code =
                findLatinCharacter(character).or_else([&] { return findCyrillicGlyph(character); })) {
            return code;
        }
        if (const auto tag = character.decompositionTag(); tag == QChar::Super || tag == QChar::Sub) {
            return formatLatexCluster(character.decomposition()).transform([&](const std::string& code) {
                return std::format("\\text{}script{{{}}}", tag == QChar::Super ? "super" : "sub", code);
            });
        }
    }
    const QString decomposed = cluster.normalized(QString::NormalizationForm_D);
    return formatAccentedCharacter(decomposed.front(), QStringView(decomposed).mid(1));
}

LatexCode formatLatexRun(const QString& run) {
    static const QRegularExpression clusterPattern(R"(.\p{M}*)");
    std::string code;
    for (const QRegularExpressionMatch& cluster : clusterPattern.globalMatch(run)) {
        const LatexCode clusterCode = formatLatexCluster(cluster.captured());
        if (!clusterCode) {
            return std::nullopt;
        }
        // Adjacent formulas are joined, because $$ may start a display.
        if (code.ends_with('$') && !code.ends_with("\\$") && clusterCode->starts_with('$')) {
            code.back() = ' ';
            code += clusterCode->substr(1);
        } else {
            code += *clusterCode;
        }
    }
    return code;
}

} // namespace

std::string escapeLatex(std::string_view text, const LatexFallback& formatUnsupportedRun) {
    // Consecutive non-ASCII words form one run, so that right-to-left text keeps its order.
    static const QRegularExpression runPattern(R"((?:[^ -~]|.(?=\p{M}))+(?: +[^ -~]+)*|.)");
    const QString printableText =
        QString::fromStdString(replaceControlCharacters(text)).normalized(QString::NormalizationForm_C);
    std::string code;
    for (const QRegularExpressionMatch& run : runPattern.globalMatch(printableText)) {
        const LatexCode runCode = formatLatexRun(run.captured());
        code += runCode ? *runCode : formatUnsupportedRun(run.captured().toStdString());
    }
    return code;
}

std::string formatLatexDefinitions(std::string_view code) {
    if (!code.contains(cyrillicGlyphMacro)) {
        return "";
    }
    // The kern prevents the ligatures by which the font transliterates.
    return std::format(R"(\DeclareFontFamily{{U}}{{loewnercyr}}{{}}%
\DeclareFontShape{{U}}{{loewnercyr}}{{m}}{{n}}{{<->wncyr10}}{{}}%
\protected\def{}#1{{{{\usefont{{U}}{{loewnercyr}}{{m}}{{n}}\char#1\kern0pt}}}}%
)",
                       cyrillicGlyphMacro);
}

} // namespace loewner
