import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An n-by-n board. */
public class Board {
  private final int[][] tiles;
  private final int side;

  /** A board with these rows. */
  public Board(int[][] rows) {
    tiles = copy(rows);
    side = rows.length;
  }

  public int dimension() {
    return side;
  }

  /** The tiles out of place. */
  public int hamming() {
    int misplaced = 0;
    for (int cell = 0; cell < side * side; cell++) {
      if (at(cell) != 0 && at(cell) != cell + 1) {
        misplaced++;
      }
    }
    return misplaced;
  }

  /** The sum of the tiles' distances from their places. */
  public int manhattan() {
    int sum = 0;
    for (int cell = 0; cell < side * side; cell++) {
      int home = at(cell) - 1;
      if (home >= 0) {
        sum += Math.abs(cell / side - home / side) + Math.abs(cell % side - home % side);
      }
    }
    return sum;
  }

  public boolean isGoal() {
    return hamming() == 0;
  }

  /** The boards one move away. */
  public Iterable<Board> neighbors() {
    int blank = blank();
    List<Board> found = new ArrayList<>();
    for (int cell : new int[] {blank - side, blank + side, blank - 1, blank + 1}) {
      boolean inLine = cell / side == blank / side || cell % side == blank % side;
      if (cell >= 0 && cell < side * side && inLine) {
        found.add(swapped(blank, cell));
      }
    }
    return found;
  }

  public Board twin() {
    return blank() < 2 ? swapped(side, side + 1) : swapped(0, 1);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Board && Arrays.deepEquals(tiles, ((Board) other).tiles);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(tiles);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(side + "\n");
    for (int[] row : tiles) {
      for (int tile : row) {
        text.append(String.format("%2d ", tile));
      }
      text.append("\n");
    }
    return text.toString();
  }

  private int at(int cell) {
    return tiles[cell / side][cell % side];
  }

  private int blank() {
    int cell = 0;
    while (at(cell) != 0) {
      cell++;
    }
    return cell;
  }

  private Board swapped(int first, int second) {
    int[][] rows = copy(tiles);
    rows[first / side][first % side] = at(second);
    rows[second / side][second % side] = at(first);
    return new Board(rows);
  }

  private static int[][] copy(int[][] rows) {
    return Arrays.stream(rows).map(int[]::clone).toArray(int[][]::new);
  }
}
