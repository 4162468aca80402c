import driver.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The Board that a student's Solver is tested with, so that a mistake in their own is charged only
 * once. The checker makes the methods of the assignment's other edition private.
 */
public final class Board {
  private final int side;
  private final int[] tiles;
  private final int blank;
  private final int manhattan;

  /** A board with a copy of these rows. */
  public Board(int[][] rows) {
    this(rows.length, Arrays.stream(rows).flatMapToInt(Arrays::stream).toArray());
  }

  private Board(int side, int[] tiles) {
    this.side = side;
    this.tiles = tiles;
    int blankCell = 0;
    int sum = 0;
    for (int cell = 0; cell < tiles.length; cell++) {
      if (tiles[cell] == 0) {
        blankCell = cell;
      } else {
        sum += distance(cell, tiles[cell] - 1);
      }
    }
    blank = blankCell;
    manhattan = sum;
  }

  public int dimension() {
    return side;
  }

  public int size() {
    return side;
  }

  /** The tile at a row and column. */
  public int tileAt(int row, int col) {
    if (!contains(row, col)) {
      throw new IllegalArgumentException("outside the board");
    }
    return tiles[row * side + col];
  }

  /** The number of tiles out of place. */
  public int hamming() {
    int misplaced = 0;
    for (int cell = 0; cell < tiles.length; cell++) {
      if (cell != blank && tiles[cell] != cell + 1) {
        misplaced++;
      }
    }
    return misplaced;
  }

  public int manhattan() {
    return manhattan;
  }

  public boolean isGoal() {
    return manhattan == 0;
  }

  /** Whether the exchanges that sort the board and the blank's way home have one parity. */
  public boolean isSolvable() {
    int[] homes = Arrays.stream(tiles).map(tile -> Math.floorMod(tile - 1, tiles.length)).toArray();
    int exchanges = 0;
    for (int cell = 0; cell < homes.length; cell++) {
      for (; homes[cell] != cell; exchanges++) {
        swap(homes, cell, homes[cell]);
      }
    }
    return exchanges % 2 == distance(blank, tiles.length - 1) % 2;
  }

  /** The boards one move away. */
  public Iterable<Board> neighbors() {
    Budget.spend();
    List<Board> found = new ArrayList<>(4);
    for (int cell : new int[] {blank - side, blank - 1, blank + 1, blank + side}) {
      if (cell >= 0 && cell < tiles.length && distance(cell, blank) == 1) {
        found.add(swapped(blank, cell));
      }
    }
    return found;
  }

  /** The board with two tiles of a row that lacks the blank exchanged. */
  public Board twin() {
    int first = blank < side ? side : 0;
    return swapped(first, first + 1);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Board && Arrays.equals(tiles, ((Board) other).tiles);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(tiles);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder().append(side).append('\n');
    for (int cell = 0; cell < tiles.length; cell++) {
      text.append(tiles[cell] < 10 ? " " : "").append(tiles[cell]).append(' ');
      text.append(cell % side == side - 1 ? "\n" : "");
    }
    return text.toString();
  }

  private boolean contains(int row, int col) {
    return row >= 0 && row < side && col >= 0 && col < side;
  }

  private int distance(int from, int to) {
    return Math.abs(from / side - to / side) + Math.abs(from % side - to % side);
  }

  private Board swapped(int first, int second) {
    int[] copy = tiles.clone();
    swap(copy, first, second);
    return new Board(side, copy);
  }

  private static void swap(int[] values, int first, int second) {
    int held = values[first];
    values[first] = values[second];
    values[second] = held;
  }
}
