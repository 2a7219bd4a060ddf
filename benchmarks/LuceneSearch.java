import java.io.*;
import java.nio.file.*;
import java.util.*;
import org.apache.lucene.analysis.*;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.*;
import org.apache.lucene.util.QueryBuilder;

/**
 * Arguments: a folder of files, a language code, and "synonyms" or a Snowball stemmer's name.
 * Prints the seconds that the analyzer took to load, a line of terms for each line of words.txt,
 * and for each line of questions.txt the rank of its answer.
 */
public class LuceneSearch {
  /** The chain that docs/downstream.md gives. */
  static Analyzer analyzer(Path folder, String lang, String filter) throws IOException {
    CustomAnalyzer.Builder chain = CustomAnalyzer.builder(folder);
    if (filter.equals("synonyms")) chain.addCharFilter("mapping", "mapping", "mapping.txt");
    chain.withTokenizer("pattern", "pattern", "[^\\p{L}\\p{M}\\p{N}]+");
    chain.addTokenFilter(lang.equals("tr") ? "turkishLowercase" : "lowercase");
    if (filter.equals("synonyms")) chain.addTokenFilter("synonymGraph", "synonyms", "synonyms.txt",
        "analyzer", Rules.class.getName());
    else chain.addTokenFilter("snowballPorter", "language", filter);
    return chain.build();
  }

  /** Elasticsearch reads the rules with the chain's own tokenizer, which must drop no term. */
  public static class Rules extends Analyzer {
    @Override
    protected TokenStreamComponents createComponents(String field) {
      var gaps = java.util.regex.Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");
      return new TokenStreamComponents(
          new org.apache.lucene.analysis.pattern.PatternTokenizer(gaps, -1));
    }
  }

  static List<String> terms(Analyzer analyzer, String text) throws IOException {
    List<String> terms = new ArrayList<>();
    try (TokenStream stream = analyzer.tokenStream("text", text)) {
      CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
      for (stream.reset(); stream.incrementToken(); ) terms.add(term.toString());
      stream.end();
    }
    return terms;
  }

  static IndexSearcher index(Analyzer analyzer, List<String> sentences) throws IOException {
    Directory directory = new ByteBuffersDirectory();
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(analyzer))) {
      for (String text : sentences) writer.addDocument(List.of(new TextField("text", text, Field.Store.NO)));
    }
    return new IndexSearcher(DirectoryReader.open(directory));
  }

  /** Ties are ranked last. */
  static long rank(IndexSearcher searcher, Query query, int answer) throws IOException {
    int size = searcher.getIndexReader().numDocs();
    float[] scores = new float[size];
    for (ScoreDoc hit : searcher.search(query, size).scoreDocs) scores[hit.doc] = hit.score;
    return java.util.stream.IntStream.range(0, size).filter(i -> scores[i] >= scores[answer]).count();
  }

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    PrintStream out = new PrintStream(new BufferedOutputStream(System.out), false, "UTF-8");
    long start = System.nanoTime();
    Analyzer analyzer = analyzer(folder, args[1], args[2]);
    out.println((System.nanoTime() - start) / 1e9);
    for (String word : Files.readAllLines(folder.resolve("words.txt")))
      out.println(String.join(" ", terms(analyzer, word)));
    IndexSearcher searcher = index(analyzer, Files.readAllLines(folder.resolve("sentences.txt")));
    for (String line : Files.readAllLines(folder.resolve("questions.txt"))) {
      String[] cells = line.split("\t");
      Query query = new QueryBuilder(analyzer).createBooleanQuery("text", cells[0]);
      out.println(rank(searcher, query, Integer.parseInt(cells[1])));
    }
    out.flush();
  }
}
